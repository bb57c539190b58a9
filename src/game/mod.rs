//! A game between players: the classes that the assignment prescribes, history and saves.
