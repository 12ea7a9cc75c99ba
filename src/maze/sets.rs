//! Disjoint sets, for joining pieces of a maze without making a loop.

/// Sets of the numbers below a bound.
#[derive(Debug)]
pub(super) struct DisjointSets {
    parents: Vec<u32>,
}

impl DisjointSets {
    pub(super) fn new(members: usize) -> Self {
        Self { parents: (0..members as u32).collect() }
    }

    /// The member that stands for this one's set.
    pub(super) fn find(&mut self, mut member: usize) -> usize {
        // Each member that is passed is hung on its grandparent, which shortens the next search.
        while self.parents[member] as usize != member {
            let grandparent = self.parents[self.parents[member] as usize];
            self.parents[member] = grandparent;
            member = grandparent as usize;
        }
        member
    }

    /// Joins two members' sets, and tells whether they were apart.
    pub(super) fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.find(a), self.find(b));
        self.parents[a.max(b)] = a.min(b) as u32;
        a != b
    }
}
