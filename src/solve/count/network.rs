//! All paths of a maze as one [`Route`], made of corridors and of the pieces that would not contract.

use std::collections::HashMap;

use super::algebra::Algebra;
use super::piece::Piece;
use super::product::Product;
use super::route::{Route, RouteId, Routes, Values};
use crate::budget::{Meter, Stopped};
use crate::maze::{Direction, Maze};
use crate::solve::graph::{Block, Graph, Junction, OUT, START};

/// Memory for a route and the place of its value.
const BYTES_PER_ROUTE: usize = 56;

pub(super) struct Network<'a> {
    pub(super) maze: &'a Maze,
    pub(super) graph: &'a Graph,
    pub(super) routes: Routes,
    pub(super) pieces: Vec<Piece>,
    /// Each piece's block, and its way out if it has only one.
    pub(super) blocks: Vec<(Block<'a>, Option<Junction>)>,
    /// `None` if there is no path.
    pub(super) whole: Option<RouteId>,
    /// The steps of each route that is a corridor. Empty until [`Self::measure`], since a count has no use for them.
    steps: Vec<u32>,
}

impl<'a> Network<'a> {
    pub(super) fn new(maze: &'a Maze, graph: &'a Graph, meter: Meter<'_>) -> Result<Self, Stopped> {
        let (routes, pieces, blocks, steps) = Default::default();
        let mut network = Self {
            maze,
            graph,
            routes,
            pieces,
            blocks,
            whole: None,
            steps,
        };
        if maze.is_exit(maze.start()) {
            network.whole = Some(network.routes.add(Route::Stay, 0.0));
            return Ok(network);
        }
        // The ways to reach an exit from a junction through the blocks that it is the entry of.
        let mut beyond: HashMap<Junction, Product> = HashMap::new();
        let mut places = vec![0; graph.links.len()];
        for block in graph.blocks() {
            meter.check()?;
            let mut exits = Vec::new();
            for &member in block.members {
                exits.extend(
                    network
                        .ways_out(member, beyond.remove(&member))
                        .map(|ways| (member, ways)),
                );
            }
            // If the block has one way out, that multiplies the result, and the engines count with small numbers.
            let mut ways = if let [(_, only)] = &mut exits[..] {
                std::mem::take(only)
            } else {
                Product::default()
            };
            let exits: Vec<_> = exits
                .into_iter()
                .map(|(member, ways)| (member, network.route_of(ways)))
                .collect();
            let entry = block.entry;
            let through = network.add_block(block, &exits, &mut places, meter)?;
            ways.times(through, &mut network.routes);
            let ways = network.either(beyond.remove(&entry), ways);
            beyond.insert(entry, ways);
        }
        network.whole = network
            .ways_out(START, beyond.remove(&START))
            .map(|ways| network.route_of(ways));
        Ok(network)
    }

    fn route_of(&mut self, product: Product) -> RouteId {
        product
            .route(&mut self.routes)
            .unwrap_or_else(|| self.routes.add(Route::Stay, 0.0))
    }

    fn either(&mut self, others: Option<Product>, ways: Product) -> Product {
        let Some(others) = others else { return ways };
        let (a, b) = (self.route_of(others), self.route_of(ways));
        Product::of(self.routes.parallel(a, b))
    }

    /// The ways from a junction to an exit: those through the blocks `beyond` it, and those through none.
    fn ways_out(&mut self, junction: Junction, mut beyond: Option<Product>) -> Option<Product> {
        if self.maze.exits().len() == 1 {
            return if junction == OUT {
                Some(Product::default())
            } else {
                beyond
            };
        }
        let links = self.graph.links[junction as usize];
        for direction in Direction::ALL
            .into_iter()
            .filter(|&direction| links[direction as usize] == OUT)
        {
            let corridor = self.routes.add(Route::Corridor(junction, direction), 0.0);
            beyond = Some(self.either(beyond, Product::of(corridor)));
        }
        beyond
    }

    /// The ways from a block's entry to its `exits` and on.
    fn add_block(
        &mut self,
        block: Block<'a>,
        exits: &[(Junction, RouteId)],
        places: &mut [u32],
        meter: Meter<'_>,
    ) -> Result<RouteId, Stopped> {
        let piece = Piece::contracted(self.graph, &block, exits, places, &mut self.routes, meter)?;
        if let ([edge], [(_, exit)]) = (&piece.edges[..], exits) {
            return Ok(self.routes.series(edge.route, *exit));
        }
        let bits = piece.vertices.iter().map(|vertex| vertex.bits).sum();
        let route = self
            .routes
            .add(Route::Piece(self.pieces.len() as u32), bits);
        self.pieces.push(piece);
        self.blocks.push((
            block,
            if let [(only, _)] = exits {
                Some(*only)
            } else {
                None
            },
        ));
        Ok(route)
    }

    /// Finds the corridors' lengths.
    pub(super) fn measure(&mut self) {
        let steps = |route: &Route| {
            let mut steps = 0;
            if let Route::Corridor(from, direction) = *route {
                self.follow(from, direction, |_| steps += 1);
            }
            steps
        };
        self.steps = self.routes.all().iter().map(steps).collect();
    }

    pub(super) fn follow(
        &self,
        from: Junction,
        direction: Direction,
        each_step: impl FnMut(Direction),
    ) {
        self.graph.corridors.follow(
            self.graph.cells[from as usize] as usize,
            direction,
            each_step,
        );
    }

    pub(super) fn bytes(&self) -> usize {
        BYTES_PER_ROUTE * self.routes.all().len()
            + self.pieces.iter().map(Piece::bytes).sum::<usize>()
    }

    /// The value of all paths; `None` if there are none. `of_piece` gives the value of a piece.
    pub(super) fn value<A: Algebra>(
        &self,
        algebra: &A,
        of_piece: impl FnMut(usize, &Values<A::Value>) -> Result<A::Value, Stopped>,
        meter: Meter<'_>,
    ) -> Result<Option<A::Value>, Stopped> {
        let mut values = self.evaluate(algebra, of_piece, false, meter)?;
        Ok(self.whole.and_then(|whole| values.0[whole as usize].take()))
    }

    /// The values of the whole and, if they are `kept`, of all its parts.
    pub(super) fn evaluate<A: Algebra>(
        &self,
        algebra: &A,
        mut of_piece: impl FnMut(usize, &Values<A::Value>) -> Result<A::Value, Stopped>,
        are_kept: bool,
        meter: Meter<'_>,
    ) -> Result<Values<A::Value>, Stopped> {
        let routes = self.routes.all();
        let mut values = Values(vec![None; routes.len()]);
        // Corridors get their values only when those are needed, so that few are held at once.
        let fill = |values: &mut Values<A::Value>, id: RouteId| {
            let steps = self.steps.get(id as usize).copied().unwrap_or(0);
            values.0[id as usize].get_or_insert_with(|| algebra.corridor(steps));
        };
        let mut parts = Vec::new();
        for (id, &route) in routes.iter().enumerate() {
            if id % 256 == 255 {
                meter.check()?;
            }
            parts.clear();
            match route {
                Route::Stay | Route::Corridor(..) => continue,
                Route::Series(pair) | Route::Parallel(pair) => parts.extend(pair),
                Route::Piece(piece) => parts.extend(self.pieces[piece as usize].routes()),
            }
            parts.iter().for_each(|&part| fill(&mut values, part));
            values.0[id] = Some(match route {
                Route::Piece(piece) => of_piece(piece as usize, &values)?,
                Route::Series([a, b]) => algebra.series(&values[a], &values[b]),
                _ => algebra.parallel(&values[parts[0]], &values[parts[1]]),
            });
            if !are_kept {
                parts
                    .iter()
                    .for_each(|&part| values.0[part as usize] = None);
            }
        }
        self.whole
            .into_iter()
            .for_each(|whole| fill(&mut values, whole));
        Ok(values)
    }
}
