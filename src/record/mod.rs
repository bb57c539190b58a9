//! Game records, a file for each format.
