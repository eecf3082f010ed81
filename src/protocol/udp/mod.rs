//! Junqi over UDP.
