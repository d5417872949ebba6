// Adds result codes to the chart of reports/experiment.py, by the same steps.

const mean = (values) => values.reduce((total, value) => total + value, 0) / values.length;

function worded(value, unit) {
  const size = Math.abs(value) * (unit === "%" ? 100 : 1), places = unit === "%" || size >= 100 ? 0 : 1;
  const step = size >= 10_000 ? 100 : 10 ** -places, rounded = Math.floor(size / step + 0.5000001) * step;
  const sign = value < 0 && rounded > 0 ? "−" : "";
  const digits = localNumber(rounded, places);
  return unit === "%" ? `${sign}${digits}%` : `${sign}${unit}${digits}`;
}

// The tables from files and from codes. A code names its class only by a checksum, so a set goes by its first table.
function allResults(about, codes) {
  const added = codes.map((code) => ({ table: nameOf(code), treatment: code.treatment, luck: String(code.firstTable ?? ""), value: code.value }));
  return [...about.results.map((result) => ({ ...result, luck: result.luck.split(" ").at(-1) })), ...added];
}

function pairsOf(found, treatment) {
  const measured = found.filter(({ luck, value }) => luck && value !== null);
  const controlOf = ({ luck }) => measured.find((other) => other.treatment === 0 && other.luck === luck);
  return measured.filter((result) => result.treatment === treatment && controlOf(result)).map((result) => [controlOf(result), result]);
}

function addToExperiment({ data: [averages, dots], layout }, about, codes) {
  const { names, unit } = about, found = allResults(about, codes), bars = [], paired = [];
  const withTables = (rules, count) => plural("{rules} ({count} table)", "{rules} ({count} tables)", count, { rules });
  let shownControls, caption = about.nothing, largest = -1;
  names.forEach((name, treatment) => {
    const matched = treatment ? pairsOf(found, treatment) : [];
    if (!matched.length) return;
    const [before, after] = [0, 1].map((side) => matched.map((pair) => pair[side].value));
    const controls = matched.map(([control]) => control.table).join();
    if (shownControls !== (shownControls = controls)) bars.push([withTables(names[0], before.length), before, "control"]);
    bars.push([withTables(name, after.length), after, "treated"]);
    paired.push(...matched.flat());
    const gap = Math.abs(mean(after) - mean(before));
    if (gap <= largest) return;
    largest = gap;
    const sides = { title: about.title, treated: worded(mean(after), unit), rule: name, control: worded(mean(before), unit), usual: names[0] };
    caption = tr("{title}: {treated} with “{rule}”, and {control} with “{usual}” and the same luck.", sides);
  });
  for (const result of found.filter((result) => !paired.includes(result) && result.value !== null)) {
    const rules = names[result.treatment] ?? tr("other rules");
    bars.push([tr("{table}, {rules}: no match", { table: result.table, rules }), [result.value], "alone"]);
  }
  const labels = bars.map(([label, values]) => `${label}: ${worded(mean(values), unit)}`), rows = bars.map((_, row) => row);
  Object.assign(averages, { x: bars.map(([, values]) => mean(values)), y: rows, marker: { color: bars.map((bar) => about.colours[bar[2]]) } });
  Object.assign(dots, { x: bars.flatMap(([, values]) => values), y: bars.flatMap(([, values], row) => values.map(() => row)) });
  layout.height += 44 * (Math.max(bars.length, 4) - Math.max(layout.yaxis.tickvals.length, 4));
  const ticktext = labels.map((label) => label.replaceAll("&", "&amp;").replaceAll("<", "&lt;"));
  Object.assign(layout.yaxis, { tickvals: rows, ticktext, range: [Math.max(bars.length, 1) - 0.5, -0.5] });
  layout.meta.caption = caption;
  const sets = [...new Set(found.map(({ luck }) => luck).filter(Boolean))];
  layout.meta.rows = found.filter(({ value }) => value !== null).map(({ table, treatment, luck, value }) =>
    [table, tr("students"), names[treatment] ?? tr("other rules"), sets.indexOf(luck) + 1 || null, value * (unit === "%" ? 100 : 1)],
  );
  const unmeasured = codes.filter((code) => code.firstTable === null).map((code) => tr("Table {table}'s code is of the shorter kind, which does not hold this result.", code));
  return [caption, ...labels.map((label) => `${label}.`), ...unmeasured].join(" ");
}

// How often so few tables would mislead. Python has worded it for every number of pairs.
function followWithWarnings(codes) {
  for (const part of document.querySelectorAll("[data-warnings]")) {
    const about = JSON.parse(part.dataset.warnings), own = codes.filter((code) => code.game === about.game);
    const count = own.length ? pairsOf(allResults(about, own), about.treatment).length : about.pairs;
    part.textContent = about.said[count] ?? "";
  }
}
