//! `qipan grade`: from hand-ins to a workbook.
