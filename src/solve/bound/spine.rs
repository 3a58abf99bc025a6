//! The path that a lane is laid along. It keeps to a wall on its left, so that the lane has room on its right.

use std::collections::VecDeque;

use super::plane::{Plane, Port, Vertex, next, vertex_of};

pub(super) struct Spine {
    /// The leftmost port of the first vertex.
    pub(super) first_port: Port,
    /// The port by which each vertex but the last is left.
    pub(super) steps: Vec<Port>,
    pub(super) last: Vertex,
}

impl Spine {
    /// From the entry to the exit, along the rim as far as possible.
    pub(super) fn through(plane: &Plane) -> Self {
        let is_on_rim = longest_face(plane);
        // A search in which steps along the rim are free. It notes the port that first leads to each vertex.
        let mut reached_by = vec![u32::MAX; plane.len()];
        let mut queue = VecDeque::from([(plane.entry, 0)]);
        while let Some((vertex, by)) = queue
            .pop_front()
            .filter(|_| reached_by[plane.exit] == u32::MAX)
        {
            if reached_by[vertex] != u32::MAX {
                continue;
            }
            reached_by[vertex] = by;
            for (port, twin) in plane.edges(4 * vertex) {
                let step = (vertex_of(twin), port as u32);
                if is_on_rim[port] {
                    queue.push_front(step)
                } else {
                    queue.push_back(step)
                }
            }
        }
        let step_to = |vertex: Vertex| (vertex != plane.entry).then(|| reached_by[vertex] as Port);
        let mut steps: Vec<Port> =
            std::iter::successors(step_to(plane.exit), |&port| step_to(vertex_of(port))).collect();
        steps.reverse();
        Self {
            first_port: steps[0],
            steps,
            last: plane.exit,
        }
    }

    /// In by one port and round the free vertices, with a hand on the left wall, to leave by another.
    /// `None` if that walk does not pass it. `places` is scratch space with an entry for each vertex.
    pub(super) fn around(
        plane: &Plane,
        [way_in, way_out]: [Port; 2],
        is_free: impl Fn(Vertex) -> bool,
        places: &mut [u32],
    ) -> Option<Self> {
        let mut steps: Vec<Port> = Vec::new();
        let mut port = next(way_in);
        while port != way_out {
            if port == way_in {
                return None;
            }
            if let Some(twin) = plane.twin(port).filter(|&twin| is_free(vertex_of(twin))) {
                places[vertex_of(port)] = steps.len() as u32;
                steps.push(port);
                // A walk that comes back to a vertex forgets the loop.
                let earlier = places[vertex_of(twin)] as usize;
                if steps
                    .get(earlier)
                    .is_some_and(|&step| vertex_of(step) == vertex_of(twin))
                {
                    steps.truncate(earlier);
                }
                port = twin;
            }
            port = next(port);
        }
        Some(Self {
            first_port: next(way_in),
            steps,
            last: vertex_of(way_out),
        })
    }

    pub(super) fn vertices(&self) -> impl Iterator<Item = Vertex> {
        self.steps
            .iter()
            .map(|&port| vertex_of(port))
            .chain([self.last])
    }
}

/// For each port, whether a step from it has the face with the most edges on its left.
fn longest_face(plane: &Plane) -> Vec<bool> {
    let mark_face = |first: Port, marks: &mut [bool]| {
        let (mut port, mut edges) = (first, 0);
        while !std::mem::replace(&mut marks[port], true) {
            edges += usize::from(plane.twin(port).is_some());
            port = next(plane.twin(port).unwrap_or(port));
        }
        edges
    };
    let mut marks = vec![false; 4 * plane.len()];
    let longest = (0..marks.len())
        .map(|port| (mark_face(port, &mut marks), port))
        .max();
    marks.fill(false);
    mark_face(longest.expect("a block has vertices").1, &mut marks);
    marks
}
