//! TOML to [`Rules`](crate::Rules): the file, `extends`, validation, diagnostics and the catalogue.
