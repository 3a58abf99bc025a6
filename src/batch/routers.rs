//! Maps that are prepared once for all the queries of a scenario.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::job::Method;
use crate::budget::{Meter, Stopped};
use crate::maze::Path;
use crate::read::{Query, Reading};
use crate::solve::{Router, Strategy};

type SharedRouter = Arc<OnceLock<Option<Router>>>;

/// The routers of the maps in use, the latest last. A thread takes a scenario's queries in a row, so few are needed.
#[derive(Default)]
pub(crate) struct Routers(Mutex<Vec<(Query, SharedRouter)>>);

impl Routers {
    /// The method's [one path](Method::one_path) through a maze.
    pub(crate) fn one_path(
        &self,
        reading: &Reading,
        method: Method,
        meter: Meter<'_>,
    ) -> Result<Option<Path>, Stopped> {
        let maze = &reading.maze;
        // Jump points find a cheapest path, but not the first in some order.
        let is_any_cheapest = method.strategy == Strategy::Shortest && method.order.is_none();
        let Some(query) = reading.query.as_ref().filter(|_| is_any_cheapest) else {
            return method.one_path(maze, meter);
        };
        meter.holding(Router::bytes_needed(maze, query.count))?;
        match self
            .shared_by(query)
            .get_or_init(|| Router::new(&query.map, query.count))
        {
            Some(router) => Ok(router.path(maze.start(), maze.exits()[0])),
            None => method.one_path(maze, meter),
        }
    }

    fn shared_by(&self, query: &Query) -> SharedRouter {
        let mut routers = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = routers
            .iter()
            .position(|(earlier, _)| Arc::ptr_eq(&earlier.map, &query.map));
        let entry = known.map_or_else(
            || (query.clone(), SharedRouter::default()),
            |at| routers.remove(at),
        );
        if routers.len() >= rayon::current_num_threads() {
            routers.remove(0);
        }
        let router = Arc::clone(&entry.1);
        routers.push(entry);
        router
    }
}
