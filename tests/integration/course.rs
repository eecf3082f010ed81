//! `qipan course`: the kit that it writes.
