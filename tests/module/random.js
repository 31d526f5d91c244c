/** A seeded source of numbers, independent of the engine's. */
export function randomFrom(seed) {
  let state = (seed * 2654435761 + 12345) >>> 0;
  const uniform = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return (state >>> 8) / 2 ** 24;
  };
  const below = (count) => Math.floor(uniform() * count);
  const table = (rows, columns, cell) =>
    Array.from({ length: rows }, () => Array.from({ length: columns }, cell));
  const shuffled = (count) =>
    Array.from({ length: count }, (_, k) => [uniform(), k])
      .sort(([a], [b]) => a - b)
      .map(([, k]) => k);
  return { uniform, below, table, shuffled, pick: (list) => list[below(list.length)] };
}
