// Arranges variables in rows, in the order in which an utterance sets them off.

const MOST_IN_A_ROW = 3;

/** Returns rows of names. `triggers` and `reads` are lists of [from, to]. */
export function arrange(names, root, triggers, reads) {
  const depths = new Map([[root, 0]]);
  const parents = new Set();
  for (const [name, depth] of depths) {
    for (const [from, to] of triggers) {
      if (from !== name || depths.has(to)) continue;
      depths.set(to, depth + 1);
      parents.add(from);
    }
  }
  const rows = [];
  const put = (name, first, step) => {
    let row = first;
    while (rows[row]?.length >= MOST_IN_A_ROW) row += row + step < 0 ? (step = 1) : step;
    (rows[row] ??= []).push(name);
  };
  const chain = names.filter((name) => depths.has(name));
  chain.sort((a, b) => parents.has(b) - parents.has(a));
  for (const name of chain) put(name, depths.get(name), 1);
  // What comes from outside goes just above the first variable that reads it.
  for (const name of names.filter((each) => !depths.has(each))) {
    const readers = reads.filter(([from, to]) => from === name && depths.has(to));
    const first = Math.min(rows.length + 1, ...readers.map(([, to]) => depths.get(to)));
    put(name, Math.max(first - 1, 0), -1);
  }
  return rows.filter(Boolean);
}
