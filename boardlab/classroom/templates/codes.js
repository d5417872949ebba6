// Reads the result codes that tables/codes.py writes, and adds them to the charts of reports/figures.py.

const LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZU";
const U = LETTERS.indexOf("U");
const PRIME = 1021;
const SCALES = [[5, 1], [6, 1]];
for (let power = 0; power < 10; power++) for (const digit of [1, 2, 5]) SCALES.push([7, digit * 10 ** power]);

const field = document.getElementById("code");
const lesson = JSON.parse(document.getElementById("codes").dataset.lesson);
const typed = new Map(); // By table.

function readCode(text) {
  const tidy = text.toUpperCase().replace(/O/g, "0").replace(/[IL]/g, "1");
  const parts = tidy.match(/^\s*([1-9]\d{0,2})[\s\-–—]+([0-9A-Z\s\-–—]+)$/);
  if (!parts) return null;
  const table = Number(parts[1]);
  const digits = [...parts[2].replace(/[^0-9A-Z]/g, "")].map((letter) => LETTERS.indexOf(letter));
  if (digits.length < 4 || digits.includes(-1)) return null;
  const [high, low] = digits.splice(-2);
  const check = [table, digits.length, ...digits].reduce((sum, digit) => (sum * 37 + digit) % PRIME, lesson.lesson);
  if (check !== high * 32 + low) return null;

  const isLong = digits[0] === U; // The shorter kind of code has neither class nor round.
  if (isLong) digits.shift();
  let bits = digits.map((digit) => digit.toString(2).padStart(5, "0")).join("");
  const take = (count) => {
    const taken = bits.slice(0, count);
    bits = bits.slice(count);
    return parseInt(taken, 2);
  };
  const classChecksum = isLong ? take(10) : null;
  let bell = isLong ? take(5) : null;
  for (let more = bell; more === 31; bell += more) more = take(5);
  const play = lesson.games[!isLong ? (table - 1) % lesson.games.length : lesson.games.length > 1 ? take(2) : 0];
  if (!play) return null;
  const experiment = { treatment: 0, firstTable: null, value: null }; // The shorter kind was played by the usual rules.
  if (isLong && play.treatments) {
    const dealt = take(3), [sign, threeDigits, power] = [take(1), take(10), take(4)];
    experiment.treatment = Math.max(0, dealt - 1);
    experiment.firstTable = dealt ? table - lesson.places[(table - 1) % lesson.places.length] : "";
    experiment.value = power === 15 ? null : Number(`${sign ? "-" : ""}${threeDigits}e${power - 6}`);
  }
  const predictions = [], isOutdated = !isLong && lesson.earlier_options;
  while (predictions.length < (isOutdated || lesson.options)) {
    if (!bits.includes("0")) return null;
    predictions.push(bits.indexOf("0"));
    take(predictions.at(-1) + 1);
  }
  if (bits.length < 5) return null;
  const [width, step] = SCALES[take(5)];
  const seats = [];
  while (bits.length > width) seats.push([take(width) * step, take(1) === 1]);
  if (bits.length >= 5 || bits.includes("1")) return null;
  if (isOutdated) predictions.length = 0; // They answer another question.
  return { table, game: play.game, ...experiment, classChecksum, bell, predictions, seats, text: `${table}-${parts[2].replace(/[^0-9A-Z]/g, "")}` };
}

// Why a code cannot join the charts, if it cannot.
function refusal(code) {
  if (!code) return tr("That is not a code of lesson {lesson}. Check each letter, and the first dash.", lesson);
  if (code.classChecksum !== null) {
    const names = Object.values(lesson.classes);
    if (names.length && !(code.classChecksum in lesson.classes)) {
      return tr("That code is from another class. This report is for {names}: check the class's name at that table.", { names: seriesOf(names) });
    }
    if ([...typed.values()].some((other) => ![null, code.classChecksum].includes(other.classChecksum))) {
      return tr("That code is from another class than the codes that are in. To change class, take those out first.");
    }
  }
  if (lesson.saved[code.table]) return tr("Table {table} is already in, from its file.", code);
}

// The round in which a code's game stopped: 0 if it ran its full length, and null if no bots' games compare with it.
function stopOf(code, about) {
  // Where bots finish a game after the bell, one on paper stays unfinished.
  if (code.onPaper && code.bell && code.bell < about.last_round && !about.bell_matters) return null;
  return about.bell_matters && code.bell < about.last_round ? code.bell : 0;
}

const nameOf = (code) => (code.onPaper ? tr("Table {table}, on paper", code) : tr("Table {table}", code));

function labelOf(code, about) {
  const table = nameOf(code);
  if (!code.onPaper && stopOf(code, about) === null) return tr("{table}, round unknown", { table });
  return code.bell ? tr("{table}, bell in round {round}", { table, round: code.bell }) : table;
}

function whyNotCompared(code) {
  if (code.onPaper) return tr("Table {table} did not finish its game on paper, so do not compare it with the bots.", code);
  return tr("Table {table}'s code does not say in which round its game stopped, so do not compare it with the bots.", code);
}

function notCompared(codes, about) {
  return codes.filter((code) => stopOf(code, about) === null).map(whyNotCompared);
}

const sentences = (...parts) => parts.flat().filter(Boolean).join(" ");

// The end of a caption, in place of its comparison with the bots. It is empty if every code has its round.
function cannotCompare(codes, about) {
  const [first, ...more] = notCompared(codes, about);
  return sentences(first, more.length && plural("The same goes for {count} other table.", "The same goes for {count} other tables.", more.length));
}

function predicted({ options, answer }, totals) {
  const most = Math.max(...totals), students = sum(totals);
  const worded = (at) => ({ some: totals[at], option: options[at].replace(/\.+$/, "") });
  const leaders = totals.filter((total) => total === most).length;
  if (!most) return tr("No predictions are in yet.");
  if (Number.isInteger(answer)) {
    return plural("{some} of {count} student predicted what we found: “{option}”.", "{some} of {count} students predicted what we found: “{option}”.", students, worded(answer));
  }
  if (leaders > 1) return tr("{leaders} predictions tie for the lead, each with {most} of {students} students.", { leaders, most, students });
  return plural("The top prediction, from {some} of {count} student, is “{option}”.", "The top prediction, from {some} of {count} students, is “{option}”.", students, worded(totals.indexOf(most)));
}

// Each adds the codes to a figure, words its caption as Python would, and returns its new summary.
// It also gives `meta.rows`, which replace those of the chart's CSV file.
const ADD = {
  experiment: addToExperiment,

  predictions({ data, layout }, about, codes) {
    const totals = data[0].x;
    // An unfinished save has already brought its table's predictions.
    for (const code of codes.filter((code) => !(code.table in lesson.saved))) {
      code.predictions.forEach((count, option) => (totals[option] += count));
    }
    layout.xaxis.range = [0, Math.max(5, ...totals) * 1.1];
    layout.meta.caption = predicted(about, totals);
    layout.meta.rows = about.options.map((option, at) => [option, totals[at], Number.isInteger(about.answer) ? at === about.answer : null]);
    const each = about.options.map((option, at) => `${option}: ${totals[at]}`).join("; ");
    return sentences(tr("Predictions. {each}.", { each }), about.found);
  },

  endings({ data, layout }, about, codes) {
    const added = codes.map((code) => [labelOf(code, about), code.seats, stopOf(code, about)]);
    const rows = [...(about.standing_in ? [] : about.rows), ...added];
    const [simulated, ranges, stars, rings] = data;
    // Each round weighs as much in the bars as it does among the class's seats.
    const stops = rows.flatMap(([, seats, stop]) => (stop === null ? [] : seats.map(() => stop)));
    if (!stops.length) stops.push(0);
    simulated.y = simulated.x.map((_, bar) => stops.reduce((sum, stop) => sum + about.spreads[stop].shares[bar], 0) / stops.length);
    ranges.x = rows.flatMap(([, , stop]) => [...(about.spreads[stop]?.range ?? [null, null]), null]);
    ranges.y = rows.flatMap((_, row) => [row, row, row]);
    for (const dots of [stars, rings]) Object.assign(dots, { x: [], y: [] });
    rows.forEach(([, seats], row) =>
      seats.forEach((seat) => {
        const level = seats.filter((other) => other[0] === seat[0]);
        const dots = seat[1] ? stars : rings;
        dots.x.push(seat[0]);
        dots.y.push(row + 0.7 * ((level.indexOf(seat) + 0.5) / level.length - 0.5));
      }),
    );
    const { bars, row, strip } = about.heights;
    const grown = Math.max(strip, rows.length * row);
    const split = grown / (grown + bars);
    layout.height += grown - strip;
    layout.yaxis.domain[0] = split + 0.04;
    Object.assign(layout.yaxis2, {
      domain: [0, split],
      tickvals: rows.map((_, row) => row),
      ticktext: rows.map(([label]) => label),
      range: [Math.max(rows.length, 4) - 0.5, -0.5],
    });
    const step = 2 * simulated.x[0] + 1;
    layout.meta.rows = [
      ...rows.flatMap(([label, seats, stop]) => seats.map(([amount, won]) => [asTyped(label), amount, amount, won, ...(about.spreads[stop]?.range ?? [null, null]), null])),
      ...simulated.y.map((share, bar) => [tr("Simulated"), bar * step, (bar + 1) * step - 1, null, null, null, 100 * Number(share.toFixed(6))]),
    ];
    const players = stars.x.length + rings.x.length, won = stars.x.length;
    const winners = plural("In the class, {won} of {count} player won.", "In the class, {won} of {count} players won.", players, { won });
    const usual = rows.flatMap(([, seats, stop]) => {
      const [low, high] = about.spreads[stop]?.range ?? [];
      return seats.filter(([amount]) => low <= amount && amount <= high);
    });
    const compared = plural("{count} ended in the same range as nine in ten bots.", "{count} ended in the same range as nine in ten bots.", usual.length);
    layout.meta.caption = sentences(winners, cannotCompare(codes, about) || compared);
    const texts = [...new Set(stops)].sort((one, other) => one - other).map((stop) => about.spreads[stop].text);
    return sentences(texts, winners, notCompared(codes, about));
  },

  band(figure, about, all) {
    if (about.standing_in) figure.data = figure.data.filter((trace) => !trace.legendgroup);
    // A score sheet always gives its round, and the band has bots for every round.
    const roundOf = (code) => (code.onPaper ? Math.min(code.round, about.last_round) : stopOf(code, about) || about.last_round);
    const endsOf = (codes) => codes.flatMap((code) => code.seats.map(([amount]) => ({ amount, code })));
    const codes = all.filter((code) => !code.onPaper), onPaper = endsOf(all.filter((code) => code.onPaper));
    const ends = endsOf(codes.filter((code) => stopOf(code, about) !== null));
    const mark = (marked, name, symbol, color) => figure.data.push({
      type: "scatter",
      mode: "markers",
      name,
      x: marked.map((end) => roundOf(end.code)),
      y: marked.map((end) => end.amount),
      hovertext: marked.map((end) => `${labelOf(end.code, about)}: ${localNumber(end.amount)}`),
      hoverinfo: "text",
      cliponaxis: false,
      marker: { symbol, size: 11, color, line: { width: 1, color: "#fff" } },
    });
    if (codes.length) mark(ends, tr("The class at the end, from result codes"), "diamond", "#d55e00");
    if (onPaper.length) mark(onPaper, tr("At the end, played on paper"), "square", "#6b3fa0");
    delete figure.layout.yaxis.range;
    figure.layout.showlegend = true;
    const typical = (code) => about.medians[roundOf(code)] ?? about.medians.at(-1);
    const ahead = [...(about.standing_in ? [] : about.ahead), ...[...ends, ...onPaper].map(({ amount, code }) => amount > typical(code))];
    figure.layout.meta.rowsKept = about.rows_kept;
    figure.layout.meta.rows = [...ends, ...onPaper].map(({ amount, code }) => [labelOf(code, about), null, roundOf(code), amount, null, null]);
    const counts = { ahead: ahead.filter(Boolean).length, asset: about.asset };
    figure.layout.meta.caption = cannotCompare(codes, about) ||
      plural("In the class, {ahead} of {count} player ended with more {asset} than a typical bot.", "In the class, {ahead} of {count} players ended with more {asset} than a typical bot.", ahead.length, counts);
    return sentences(
      about.standing_in ? about.simulated : figure.layout.meta.summary,
      codes.length && tr("Diamonds show how {players} of the class's players ended, each at its game's last round.", { players: ends.length }),
      onPaper.length && plural("Squares show how {count} player ended on paper.", "Squares show how {count} players ended on paper.", onPaper.length),
      notCompared(codes, about),
    );
  },
};

const asTyped = (markup) => new DOMParser().parseFromString(markup, "text/html").body.textContent;

// As reports/chart_data.py and roster/spreadsheets.py write a cell.
function csvCell(value) {
  if (typeof value === "boolean") return value ? tr("yes") : tr("no");
  if (typeof value === "number") return value.toLocaleString("en", { useGrouping: false, maximumSignificantDigits: 10 });
  const text = (value ?? "").replace(/^(?=\s*[=+\-@＝＋－＠])/, "'");
  return /[\x22,\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

// The chart's CSV file follows the chart. Its headings stay, and so do the first `rowsKept` rows.
function offerData(link, { rows, rowsKept = 0 }) {
  link.href = link.dataset.atFirst ??= link.href;
  if (!rows) return;
  const bytes = Uint8Array.from(atob(link.href.split(",")[1]), (letter) => letter.charCodeAt(0));
  const kept = new TextDecoder().decode(bytes).split("\r\n").slice(0, 1 + rowsKept);
  const lines = [...kept, ...rows.map((row) => row.map(csvCell).join()), ""];
  link.href = `data:text/csv;charset=utf-8,${encodeURIComponent(`\ufeff${lines.join("\r\n")}`)}`;
}

const belongs = (code, about) => (about.game ?? code.game) === code.game && (about.treatment ?? code.treatment) === code.treatment;

const whose = document.getElementById("whose");
const whoseAtFirst = whose?.cloneNode(true);

function redraw() {
  const all = [...typed.values()].sort((one, other) => one.table - other.table);
  for (const chart of charts) {
    const figure = figureOf(chart);
    const about = figure.layout.meta?.codes;
    if (!about) continue;
    const codes = all.filter((code) => belongs(code, about));
    const { meta } = figure.layout;
    if (codes.length) meta.summary = ADD[about.kind](figure, about, codes);
    chart.parentElement.querySelector("figcaption").textContent = meta.caption;
    document.getElementById(`${chart.id}-text`).textContent = meta.summary;
    offerData(chart.parentElement.querySelector("a.data"), meta);
    draw(chart, figure);
  }
  followWithWarnings(all);
  document.getElementById("code-tables").replaceChildren(...all.flatMap((code) => [removeButton(code), ...(code.onPaper && !code.entered.isHandedIn ? [fileLink(code)] : [])]));
  whose?.replaceChildren(...whoseAtFirst.cloneNode(true).childNodes);
  if (whose && all.length) {
    const added = howManyAdded(all);
    const noSaves = !Object.values(lesson.saved).includes(true);
    if (noSaves) whose.textContent = sentences(added, tr("Any other game shown here was played by bots."));
    else whose.append(` ${added}`);
  }
  remember({}, `#${all.filter((code) => !code.entered?.isHandedIn).map((code) => code.text).join(",")}`);
}

function howManyAdded(all) {
  const onPaper = all.filter((code) => code.onPaper).length;
  if (!onPaper) return plural("Result codes have added {count} table to the charts of the class.", "Result codes have added {count} tables to the charts of the class.", all.length);
  if (onPaper < all.length) return tr("Result codes and score sheets have added {tables} tables to the charts of the class.", { tables: all.length });
  return plural("Score sheets have added {count} table to the charts of the class.", "Score sheets have added {count} tables to the charts of the class.", onPaper);
}

function removeButton(code) {
  const button = Object.assign(make("button", `${nameOf(code)} ✕`), { type: "button" });
  button.setAttribute("aria-label", tr("Take table {table} out", code));
  button.onclick = () => {
    typed.delete(code.table);
    tell(tr("Table {table} is out.", code));
    redraw();
  };
  return button;
}

function tell(message, wrong = false, about = field) {
  document.getElementById("code-message").textContent = message;
  for (const other of document.querySelectorAll("#codes [aria-invalid]")) other.removeAttribute("aria-invalid");
  about.setAttribute("aria-invalid", wrong);
  about.focus({ preventScroll: true });
}

function takeIn(code, ...remarks) {
  tell(sentences(typed.has(code.table) ? tr("Table {table} has been replaced.", code) : tr("Table {table} is in.", code), remarks));
  typed.set(code.table, code);
  redraw();
}

function add() {
  const code = readCode(field.value);
  if (refusal(code)) return tell(refusal(code), true);
  const caution = code.classChecksum === null && tr("Its code is of the shorter kind, which names no class: check that it is this one's.");
  field.value = "";
  takeIn(code, caution);
}

// Not a form, which the sandbox of JupyterLab's viewer would keep from being submitted.
document.getElementById("add").onclick = add;
field.onkeydown = (event) => void (event.key === "Enter" && add());
