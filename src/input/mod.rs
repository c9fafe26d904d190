//! Files as people have them, to papers.
