//! Newer processors can work on several numbers at once. One executable serves old and new.

/// Bytes that start where the processor starts a fetch from memory, so that rows of 16 or 64 of
/// them each take one fetch.
#[repr(C, align(64))]
pub(crate) struct Aligned<const N: usize>(pub [u8; N]);

/// Does `work` with the fastest instructions that this processor has. The result is the same.
///
/// `work` is compiled twice, with and without them, and so is all that is inlined into it. That
/// is why it, and the small functions that it calls, are marked `#[inline(always)]`.
#[inline(always)]
pub(crate) fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = pulp::x86::V3::try_new() {
        return avx2.vectorize(work);
    }
    plainly(work)
}

#[inline(never)]
fn plainly<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// Starts to bring `value` from memory, so that it is at hand when it is wanted.
#[inline(always)]
pub(crate) fn prefetch<T>(_value: &T) {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = pulp::x86::V3::try_new() {
        avx2.sse
            ._mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(std::ptr::from_ref(_value).cast());
    }
}

/// One bit for each of the `bytes`, which tells whether it has any of the `wanted` bits.
#[inline(always)]
pub(crate) fn bytes_with_any(bytes: &[u8; 64], wanted: u8) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = pulp::x86::V3::try_new() {
        let [low, high]: [pulp::u8x32; 2] = pulp::cast(*bytes);
        let mut lacking = 0;
        for half in [high, low] {
            let kept = avx2.and_u8x32(half, avx2.splat_u8x32(wanted));
            let none = pulp::cast(avx2.cmp_eq_u8x32(kept, avx2.splat_u8x32(0)));
            lacking = lacking << 32 | u64::from(avx2.avx2._mm256_movemask_epi8(none) as u32);
        }
        return !lacking;
    }
    bytes_with_any_one_by_one(bytes, wanted)
}

fn bytes_with_any_one_by_one(bytes: &[u8; 64], wanted: u8) -> u64 {
    bytes.iter().rev().fold(0, |bits, byte| bits << 1 | u64::from(byte & wanted != 0))
}

/// The sum of the products of two lists' numbers, pair by pair.
#[inline(always)]
pub(crate) fn dot(some: &[i16; 32], others: &[i16; 32]) -> i32 {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = pulp::x86::V3::try_new() {
        let ([a, b], [c, d]): ([_; 2], [_; 2]) = (pulp::cast(*some), pulp::cast(*others));
        let (low, high) = (avx2.avx2._mm256_madd_epi16(a, c), avx2.avx2._mm256_madd_epi16(b, d));
        let sums: [i32; 8] = pulp::cast(avx2.avx2._mm256_add_epi32(low, high));
        return sums.iter().sum();
    }
    dot_one_by_one(some, others)
}

fn dot_one_by_one(some: &[i16; 32], others: &[i16; 32]) -> i32 {
    some.iter().zip(others).map(|(&one, &other)| i32::from(one) * i32::from(other)).sum()
}

/// Adds the `chosen` rows of a table to `sums`. Each byte is a number from -128 to 127.
#[inline(always)]
pub(crate) fn add_rows(sums: [i16; 16], table: &[[u8; 16]], chosen: &[u32]) -> [i16; 16] {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = pulp::x86::V3::try_new() {
        let mut sums = pulp::cast(sums);
        for &row in chosen {
            let row = avx2.convert_i8x16_to_i16x16(pulp::cast(table[row as usize]));
            sums = avx2.wrapping_add_i16x16(sums, row);
        }
        return pulp::cast(sums);
    }
    add_rows_one_by_one(sums, table, chosen)
}

fn add_rows_one_by_one(mut sums: [i16; 16], table: &[[u8; 16]], chosen: &[u32]) -> [i16; 16] {
    for &row in chosen {
        for (sum, byte) in sums.iter_mut().zip(table[row as usize]) {
            *sum += i16::from(byte as i8);
        }
    }
    sums
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::basics::Dice;

    #[test]
    fn every_processor_gets_the_same_results() {
        let mut dice = Dice::new(1);
        for _ in 0..100 {
            let bytes: [u8; 64] = std::array::from_fn(|_| dice.below(256) as u8);
            let wanted = 1 << dice.below(8) | 1 << dice.below(8);
            assert_eq!(bytes_with_any(&bytes, wanted), bytes_with_any_one_by_one(&bytes, wanted));

            let [some, others] = [0; 2].map(|_| [0; 32].map(|_| dice.below(8001) as i16 - 4000));
            assert_eq!(dot(&some, &others), dot_one_by_one(&some, &others));

            let (table, chosen): ([[u8; 16]; 4], _) = (pulp::cast(bytes), [3, 0, 3, 1]);
            let sums = add_rows_one_by_one([-7; 16], &table, &chosen);
            assert_eq!(add_rows([-7; 16], &table, &chosen), sums);
        }
    }
}
