//! The command, as a user runs it.

#![cfg(unix)]

mod docs;
mod english;
mod faults;
mod learned;
mod raw_text;
mod reorder;
mod shell;
