//! `qipan mark --brief`, on the model solutions and on copies with one fault each.
