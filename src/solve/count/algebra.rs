//! What is worked out about a set of paths, and how that follows from its parts.

/// Values that add and multiply as counts do.
pub(super) trait Algebra {
    type Value: Clone + Send + Sync;

    /// The value of one way of so many steps.
    fn corridor(&self, steps: u32) -> Self::Value;
    /// The product: each way of `a` with each of `b`.
    fn series(&self, a: &Self::Value, b: &Self::Value) -> Self::Value;
    /// The sum: the ways of `a` and those of `b`.
    fn parallel(&self, a: &Self::Value, b: &Self::Value) -> Self::Value;
}

/// A value that needs nothing beside it to be added and multiplied. Its default stands for no way at all.
pub(super) trait Scalar: Clone + Default + Send + Sync {
    /// The memory that a value is expected to take, with what it owns.
    const BYTES: usize = size_of::<Self>();

    fn one() -> Self;
    /// Adds the product of each pair.
    fn add_products<'a>(&mut self, pairs: impl Iterator<Item = (&'a Self, &'a Self)> + Clone)
    where
        Self: 'a;
    /// How much of this sum is the product of `a` and `b`, from 0 to 1.
    fn share(&self, a: &Self, b: &Self) -> f64;
}

/// The algebra of a [`Scalar`], given the value of a corridor of each length.
pub(super) struct Scalars<F>(pub(super) F);

impl<V: Scalar, F: Fn(u32) -> V> Algebra for Scalars<F> {
    type Value = V;

    fn corridor(&self, steps: u32) -> V {
        self.0(steps)
    }

    fn series(&self, a: &V, b: &V) -> V {
        let mut product = V::default();
        product.add_products([(a, b)].into_iter());
        product
    }

    fn parallel(&self, a: &V, b: &V) -> V {
        let mut sum = a.clone();
        sum.add_products([(b, &V::one())].into_iter());
        sum
    }
}
