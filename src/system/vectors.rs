//! SIMD: vector instructions, which work on several numbers at once.
//!
//! Newer x86 processors have the set called AVX2. The program asks for it when it runs, so one
//! executable serves old and new processors, and gets the same results on both.

/// Bytes that start on a cache line, so that a row of 32 or 64 of them takes one fetch from memory.
#[repr(C, align(64))]
pub struct CacheAligned<const N: usize>(pub [u8; N]);

/// Does `work` with AVX2 if this processor has it.
///
/// `work` is compiled twice, with and without AVX2, and so is all that is inlined into it. That
/// is why `work`, and the small functions that it calls, are marked `#[inline(always)]`.
#[inline(always)]
pub fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if let Some(cpu) = pulp::x86::V3::try_new() {
        return cpu.vectorize(work);
    }
    without_avx2(work)
}

#[inline(never)]
fn without_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// Starts to bring a value from memory into the cache, so that it is at hand when it is wanted.
#[inline(always)]
pub(crate) fn prefetch<T>(_value: &T) {
    #[cfg(target_arch = "x86_64")]
    if let Some(cpu) = pulp::x86::V3::try_new() {
        let address = std::ptr::from_ref(_value).cast();
        cpu.sse._mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address);
    }
}

/// A mask in which bit `n` tells whether `bytes[n]` has any of the `wanted` bits.
#[inline(always)]
pub(crate) fn bytes_with_any(bytes: &[u8; 64], wanted: u8) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if let Some(cpu) = pulp::x86::V3::try_new() {
        let [low, high]: [pulp::u8x32; 2] = pulp::cast(*bytes);
        let mut bytes_with_none = 0;
        for half in [high, low] {
            let wanted_bits = cpu.and_u8x32(half, cpu.splat_u8x32(wanted));
            let is_zero = pulp::cast(cpu.cmp_eq_u8x32(wanted_bits, cpu.splat_u8x32(0)));
            let mask = cpu.avx2._mm256_movemask_epi8(is_zero) as u32;
            bytes_with_none = (bytes_with_none << 32) | u64::from(mask);
        }
        return !bytes_with_none;
    }
    bytes_with_any_without_avx2(bytes, wanted)
}

fn bytes_with_any_without_avx2(bytes: &[u8; 64], wanted: u8) -> u64 {
    let mut mask = 0;
    for (index, byte) in bytes.iter().enumerate() {
        mask |= u64::from(byte & wanted != 0) << index;
    }
    mask
}

/// The dot product: `left[0] * right[0] + left[1] * right[1] + ...`.
#[inline(always)]
pub(crate) fn dot(left: &[i16; 32], right: &[i16; 32]) -> i32 {
    #[cfg(target_arch = "x86_64")]
    if let Some(cpu) = pulp::x86::V3::try_new() {
        let [left_low, left_high] = pulp::cast(*left);
        let [right_low, right_high] = pulp::cast(*right);
        let low = cpu.avx2._mm256_madd_epi16(left_low, right_low);
        let high = cpu.avx2._mm256_madd_epi16(left_high, right_high);
        let sums: [i32; 8] = pulp::cast(cpu.avx2._mm256_add_epi32(low, high));
        return sums.iter().sum();
    }
    dot_without_avx2(left, right)
}

fn dot_without_avx2(left: &[i16; 32], right: &[i16; 32]) -> i32 {
    let mut sum = 0;
    for index in 0..32 {
        sum += i32::from(left[index]) * i32::from(right[index]);
    }
    sum
}

/// Adds the `chosen` rows of a table to `sums`. Each byte is a number from -128 to 127.
#[inline(always)]
pub(crate) fn add_rows(sums: [i16; 32], table: &[[u8; 32]], chosen: &[u32]) -> [i16; 32] {
    #[cfg(target_arch = "x86_64")]
    if let Some(cpu) = pulp::x86::V3::try_new() {
        let mut sums: [pulp::i16x16; 2] = pulp::cast(sums);
        for &row in chosen {
            let bytes: [pulp::i8x16; 2] = pulp::cast(table[row as usize]);
            for half in 0..2 {
                let numbers = cpu.convert_i8x16_to_i16x16(bytes[half]);
                sums[half] = cpu.wrapping_add_i16x16(sums[half], numbers);
            }
        }
        return pulp::cast(sums);
    }
    add_rows_without_avx2(sums, table, chosen)
}

fn add_rows_without_avx2(mut sums: [i16; 32], table: &[[u8; 32]], chosen: &[u32]) -> [i16; 32] {
    for &row in chosen {
        for (sum, byte) in sums.iter_mut().zip(table[row as usize]) {
            *sum += i16::from(byte as i8);
        }
    }
    sums
}

/// Adds each row of a matrix, times its input, to `sums`. The order of the additions is fixed, so
/// every processor rounds alike.
#[inline(always)]
pub(crate) fn add_weighted_rows(sums: [f32; 32], inputs: &[f32], rows: &[[f32; 32]]) -> [f32; 32] {
    #[cfg(target_arch = "x86_64")]
    if let Some(cpu) = pulp::x86::V3::try_new() {
        let mut sums: [pulp::f32x8; 4] = pulp::cast(sums);
        for (&input, &row) in inputs.iter().zip(rows) {
            let input = cpu.splat_f32x8(input);
            let row: [pulp::f32x8; 4] = pulp::cast(row);
            for part in 0..4 {
                sums[part] = cpu.add_f32x8(sums[part], cpu.mul_f32x8(input, row[part]));
            }
        }
        return pulp::cast(sums);
    }
    add_weighted_rows_without_avx2(sums, inputs, rows)
}

fn add_weighted_rows_without_avx2(
    mut sums: [f32; 32],
    inputs: &[f32],
    rows: &[[f32; 32]],
) -> [f32; 32] {
    for (input, row) in inputs.iter().zip(rows) {
        for index in 0..32 {
            sums[index] += input * row[index];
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
            assert_eq!(bytes_with_any(&bytes, wanted), bytes_with_any_without_avx2(&bytes, wanted));

            let [some, others] = [0; 2].map(|_| [0; 32].map(|_| dice.below(8001) as i16 - 4000));
            assert_eq!(dot(&some, &others), dot_without_avx2(&some, &others));

            let (table, chosen): ([[u8; 32]; 2], _) = (pulp::cast(bytes), [1, 0, 1]);
            let sums = add_rows_without_avx2([-7; 32], &table, &chosen);
            assert_eq!(add_rows([-7; 32], &table, &chosen), sums);

            let rows = [some.map(f32::from), others.map(f32::from)];
            let inputs = [0.1, -0.37];
            let sums = add_weighted_rows_without_avx2([0.3; 32], &inputs, &rows);
            assert_eq!(add_weighted_rows([0.3; 32], &inputs, &rows), sums);
        }
    }
}
