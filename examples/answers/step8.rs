//! A worked answer to step 8's exercise.

pub const MY_SCRIPT: &str = "\
# qipan gomoku --quiet --strict
position ......./......./......./xxx.xx./......./o.o.o../......o white
expect Computer plays 4d
";
