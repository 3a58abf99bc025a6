//! Dividing a block into lanes.
//!
//! A **front** of edges moves along a spine, and takes in one vertex at a time. Whenever it would grow too
//! wide, its rightmost edge is walled up. No choice here can make the bound wrong, only smaller.

use std::cmp::Reverse;
use std::ops::Range;

use super::lane::{Kept, Lane, Step, bit, replace};
use super::plane::{Plane, Port, Vertex, clockwise, next, vertex_of};
use super::spine::Spine;
use crate::budget::{Meter, Stopped};

/// An edge that waits for a spine vertex at most this far ahead hurries the spine on.
const NEAR: u32 = 30;

/// How lanes are laid.
#[derive(Clone, Copy)]
pub(super) struct Style {
    /// The most edges in a front. A detour may add one on each side.
    pub(super) max_width: usize,
    /// How many turns sooner a vertex is taken for each neighbour that the front already leads to.
    pub(super) haste: isize,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Free,
    /// On the spine that is being followed, and not yet reached.
    Ahead,
    /// In a lane.
    Taken,
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Left,
    Right,
}

/// An edge of the front.
#[derive(Clone, Copy)]
struct Crossing {
    /// Its end that is not yet in the lane.
    port: Port,
    /// The lane's length when it joined the front.
    since: usize,
}

struct Layout<'a> {
    plane: &'a Plane,
    style: Style,
    states: Vec<State>,
    kept: Vec<Kept>,
    /// Each spine vertex's place in its spine; scratch space between lanes.
    places: Vec<u32>,
    /// The edges of the front that end at each vertex.
    arriving: Vec<u8>,
    meter: Meter<'a>,
}

/// The lanes, each after the one that it is a detour of, and the edges in them.
pub(super) fn lanes(
    plane: &Plane,
    style: Style,
    meter: Meter<'_>,
) -> Result<(Vec<Lane>, Vec<Kept>), Stopped> {
    let len = plane.len();
    let (states, kept) = (vec![State::Free; len], vec![Kept::default(); len]);
    let mut layout = Layout {
        plane,
        style,
        states,
        kept,
        places: vec![0; len],
        arriving: vec![0; len],
        meter,
    };
    let mut lanes = vec![layout.lane_along(&Spine::through(plane), None)?];
    let mut done = 0;
    while let Some(lane) = lanes.get(done) {
        for (side, doors) in layout.door_pairs(lane)? {
            lanes.extend(layout.detour(side, doors)?);
        }
        done += 1;
    }
    Ok((lanes, layout.kept))
}

impl Layout<'_> {
    fn is_free(&self, vertex: Vertex) -> bool {
        self.states[vertex] == State::Free
    }

    fn lane_along(&mut self, spine: &Spine, doors: Option<[Port; 2]>) -> Result<Lane, Stopped> {
        for (place, vertex) in spine.vertices().enumerate() {
            (self.states[vertex], self.places[vertex]) = (State::Ahead, place as u32);
        }
        let first = vertex_of(spine.first_port);
        let (mut vertices, mut front) = (vec![first as u32], Vec::new());
        self.take(spine, spine.first_port, 0..0, &mut front, 0);
        while self.states[spine.last] == State::Ahead {
            self.meter.check_at(vertices.len())?;
            match self.best_run(spine, &front) {
                Some((run, growth))
                    if front.len().strict_add_signed(growth) <= self.style.max_width =>
                {
                    let port = front[run.start].port;
                    self.take(spine, next(port), run, &mut front, vertices.len());
                    vertices.push(vertex_of(port) as u32);
                }
                _ => {
                    self.arriving[vertex_of(front.pop().expect("the spine's edge fits").port)] -= 1
                }
            }
        }
        self.free_dead_ends(&mut vertices);
        Ok(Lane {
            first_port: spine.first_port,
            vertices,
            doors,
        })
    }

    /// The edges by which a lane can go on from a vertex, from left to right. None is left of the spine.
    fn ways_on(&self, spine: &Spine, first_port: Port) -> impl Iterator<Item = Port> {
        let vertex = vertex_of(first_port);
        let (step, is_last) = match self.states[vertex] {
            State::Ahead => (
                spine.steps.get(self.places[vertex] as usize).copied(),
                vertex == spine.last,
            ),
            _ => (None, false),
        };
        let edges = self
            .plane
            .edges(first_port)
            .skip_while(move |&(port, _)| is_last || step.is_some_and(|step| port != step));
        edges
            .map(|(_, twin)| twin)
            .filter(|&twin| matches!(self.states[vertex_of(twin)], State::Free | State::Ahead))
    }

    /// The edges of the front that end at the vertex to take next, and how much wider that makes it.
    ///
    /// A vertex that does not widen it is best. Then comes the one that has waited longest, which keeps the front straight.
    fn best_run(&self, spine: &Spine, front: &[Crossing]) -> Option<(Range<usize>, isize)> {
        let spine_place = self.places[vertex_of(front[0].port)];
        let waits_for_spine = |crossing: &&Crossing| {
            let vertex = vertex_of(crossing.port);
            !self.is_free(vertex) && self.places[vertex] - spine_place <= NEAR
        };
        let (mut best, mut best_rank, mut start) = (None, (isize::MAX, 0), 0);
        for run in front.chunk_by(|a, b| vertex_of(a.port) == vertex_of(b.port)) {
            let (vertex, range) = (vertex_of(run[0].port), start..start + run.len());
            start = range.end;
            // Its edges must be side by side, and the spine's vertices come in order.
            if usize::from(self.arriving[vertex]) != run.len()
                || (range.start > 0 && !self.is_free(vertex))
            {
                continue;
            }
            let (mut growth, mut turn) = (-(run.len() as isize), run[0].since as isize);
            if range.start == 0 {
                turn = front
                    .iter()
                    .filter(waits_for_spine)
                    .fold(turn, |turn, other| turn.min(other.since as isize));
            }
            for port in self.ways_on(spine, next(run[0].port)) {
                growth += 1;
                turn -= self.style.haste * isize::from(self.arriving[vertex_of(port)] > 0);
            }
            // The last vertex ends the lane, so it waits for the rest of the front to gather round it.
            let rank = if vertex == spine.last {
                (1, turn + 2 * self.style.max_width as isize)
            } else {
                (growth.clamp(0, 1), turn)
            };
            if rank < best_rank {
                (best, best_rank) = (Some((range, growth)), rank);
            }
        }
        best
    }

    /// Moves the front past a vertex.
    fn take(
        &mut self,
        spine: &Spine,
        first_port: Port,
        run: Range<usize>,
        front: &mut Vec<Crossing>,
        since: usize,
    ) {
        let vertex = vertex_of(first_port);
        for crossing in &front[run.clone()] {
            self.set_kept(crossing.port, true);
        }
        let others = front.len() - run.len();
        replace(
            front,
            run.clone(),
            self.ways_on(spine, first_port)
                .map(|port| Crossing { port, since }),
        );
        for crossing in &front[run.start..][..front.len() - others] {
            self.arriving[vertex_of(crossing.port)] += 1;
        }
        (self.states[vertex], self.arriving[vertex]) = (State::Taken, 0);
        if vertex == spine.last {
            front
                .drain(..)
                .for_each(|crossing| self.arriving[vertex_of(crossing.port)] -= 1);
        }
    }

    /// Adds the edge that ends at a port to its lane, or takes it out.
    fn set_kept(&mut self, port: Port, is_kept: bool) {
        let twin = self.plane.twin(port).expect("it has an edge");
        let set = |bits: &mut u8, port| {
            *bits = if is_kept {
                *bits | bit(port)
            } else {
                *bits & !bit(port)
            }
        };
        set(&mut self.kept[vertex_of(port)].back, port);
        set(&mut self.kept[vertex_of(twin)].on, twin);
    }

    /// Leaves to later lanes what hangs from a single vertex, since no path of this one can use it.
    /// This is Hopcroft and Tarjan's search, with `places` for the order of the visits.
    fn free_dead_ends(&mut self, vertices: &mut Vec<u32>) {
        const UNVISITED: u32 = u32::MAX;
        vertices
            .iter()
            .for_each(|&vertex| self.places[vertex as Vertex] = UNVISITED);
        let (first, last) = (
            vertices[0] as Vertex,
            vertices[vertices.len() - 1] as Vertex,
        );
        self.places[first] = 0;
        let mut visited = vec![first];
        // Each vertex on the way, its ports that are yet to be tried, and the earliest visit that its subtree links to.
        let mut stack = vec![(first, self.kept[first].on, 0)];
        while let Some((vertex, untried, low)) = stack.last_mut() {
            if *untried != 0 {
                let other = self
                    .plane
                    .across(4 * *vertex + untried.trailing_zeros() as Port)
                    .expect("it is kept");
                *untried &= *untried - 1;
                *low = self.places[other].min(*low);
                if self.places[other] == UNVISITED {
                    self.places[other] = visited.len() as u32;
                    visited.push(other);
                    stack.push((
                        other,
                        self.kept[other].back | self.kept[other].on,
                        UNVISITED,
                    ));
                }
            } else if let (Some((child, _, low)), Some((parent, _, parent_low))) =
                (stack.pop(), stack.last_mut())
            {
                *parent_low = low.min(*parent_low);
                let holds_last = (self.places[child]..UNVISITED).contains(&self.places[last]);
                if low >= self.places[*parent] && !holds_last {
                    visited
                        .drain(self.places[child] as usize..)
                        .for_each(|vertex| self.free(vertex));
                }
            }
        }
        vertices.retain(|&vertex| !self.is_free(vertex as Vertex));
    }

    fn free(&mut self, vertex: Vertex) {
        let back = self.kept[vertex].back;
        clockwise(4 * vertex)
            .filter(|&port| back & bit(port) != 0)
            .for_each(|port| self.set_kept(port, false));
        self.states[vertex] = State::Free;
    }

    /// The pairs of walled-up edges that follow each other on one side of a lane: where a detour could
    /// leave it and come back.
    fn door_pairs(&self, lane: &Lane) -> Result<Vec<(Side, [Port; 2])>, Stopped> {
        let (mut sides, mut time) = ([Vec::new(), Vec::new()], 0);
        lane.try_for_each_step(
            self.plane,
            &self.kept,
            |Step {
                 vertex,
                 width,
                 ending,
                 first_port,
                 ..
             }| {
                time += 1;
                let Kept { back, on } = self.kept[vertex];
                let is_door = |&port: &Port| {
                    self.plane
                        .across(port)
                        .is_some_and(|other| self.is_free(other))
                };
                let leads_on = |port: &Port| on & bit(*port) != 0;
                let ports = || clockwise(first_port).filter(|&port| back & bit(port) == 0);
                if on != 0 && ending.start == 0 {
                    sides[0].extend(
                        ports()
                            .take_while(|port| !leads_on(port))
                            .filter(is_door)
                            .map(|port| (time, port)),
                    );
                }
                if ending.end == width {
                    sides[1].extend(
                        ports()
                            .rev()
                            .take_while(|port| !leads_on(port))
                            .filter(is_door)
                            .map(|port| (time, port)),
                    );
                }
                self.meter.check_at(time)
            },
        )?;
        let mut pairs = Vec::new();
        for (side, doors) in [Side::Left, Side::Right].into_iter().zip(sides) {
            for (number, &[(since, earlier), (until, later)]) in doors.array_windows().enumerate() {
                // Doors far apart are likely to be the only way into something. Among the rest, each
                // detour halves what is left, so that the walks round it stay short.
                let rank = Reverse((until - since, (number + 1).trailing_zeros()));
                pairs.extend((until > since).then_some((rank, side, [earlier, later])));
            }
        }
        pairs.sort_by_key(|pair| pair.0);
        Ok(pairs
            .into_iter()
            .map(|(_, side, doors)| (side, doors))
            .collect())
    }

    /// The lane between two doors, if what lies behind them is free and connected.
    fn detour(&mut self, side: Side, doors: [Port; 2]) -> Result<Option<Lane>, Stopped> {
        let mut inside = doors.map(|door| self.plane.twin(door).expect("a door is an edge"));
        if !inside.iter().all(|&port| self.is_free(vertex_of(port))) {
            return Ok(None);
        }
        self.meter.check()?;
        // The detour sets out away from its other door, with the lane on its left.
        if side == Side::Right {
            inside.reverse();
        }
        let is_free = |vertex: Vertex| self.states[vertex] == State::Free;
        let Some(spine) = Spine::around(self.plane, inside, is_free, &mut self.places) else {
            return Ok(None);
        };
        self.lane_along(&spine, Some(doors)).map(Some)
    }
}
