// Turns the score sheet of a table that played on paper into the same record that codes.js reads from a code.

const MOST_TABLES = 999, LARGEST_AMOUNT = 10 ** 12;
const OTHER_RULES = -1;
const MEASURED_FROM_SEATS = ["won", "amount", "share", "top_share"];

// A mistake in one of the form's fields.
class Slip extends Error {
  constructor(field, message) {
    super(message);
    this.field = field;
  }
}

// Takes "45000", "45,000", "45 000" and "$45,000" alike.
function wholeNumber(text, field, what, low, high, symbol = "") {
  const bare = text.normalize("NFKC").replace(symbol, "").trim();
  const number = /^(\d+|\d{1,3}([, ]\d{3})+)$/.test(bare) ? Number(bare.replace(/\D/g, "")) : NaN;
  if (number >= low && number <= high) return number;
  const range = number > high || high < LARGEST_AMOUNT ? tr("a whole number from {low} to {high}", { low, high }) : tr("a whole number, {low} or more", { low });
  const values = { what, range, typed: bare.slice(0, 20) };
  throw new Slip(field, bare ? tr("{what} must be {range}, not “{typed}”.", values) : tr("{what} is missing. Type {range}.", values));
}

function readSeats({ amounts, winners }, form) {
  const isUsed = (amount, at) => amount.trim() || winners.includes(at);
  const count = amounts.findLastIndex(isUsed) + 1;
  const seats = amounts.slice(0, count).map((amount, at) => {
    if (!amount.trim()) throw new Slip(`seat-${at}`, tr("Seat {seat} has no amount. Type 0 for a player with nothing.", { seat: at + 1 }));
    return [wholeNumber(amount, `seat-${at}`, tr("The amount of seat {seat}", { seat: at + 1 }), 0, LARGEST_AMOUNT, form.symbol), winners.includes(at)];
  });
  if (count >= form.fewest_seats) return seats;
  throw new Slip(`seat-${count}`, plural("{title} needs at least {count} player. Type the amount of each seat.", "{title} needs at least {count} players. Type the amount of each seat.", form.fewest_seats, form));
}

// As `Outcome.of` in lessons/treatments.py, and to as many digits as a code has.
function outcomeOf({ kind, seats: wanted, title, is_share: isShare }, seats, bell, typedIn) {
  if (!MEASURED_FROM_SEATS.includes(kind)) {
    const bare = typedIn.replace(/[$%\s]|,(?=\d{3}\b)/g, "").replace("−", "-"), number = Number(bare);
    if (!bare) return null;
    const isWithin = isShare ? number >= 0 && number <= 100 : Math.abs(number) <= LARGEST_AMOUNT;
    if (/^-?\d*\.?\d+$/.test(bare) && isWithin) return number / (isShare ? 100 : 1);
    throw new Slip("outcome", isShare ? tr("“{title}” must be a percent from 0 to 100, or left empty.", { title }) : tr("“{title}” must be a number, or left empty.", { title }));
  }
  const measured = wanted.length ? wanted.map((seat) => seats[seat - 1]) : seats;
  const isUndecided = kind === "won" && bell && !seats.some(([, won]) => won);
  if (isUndecided || measured.includes(undefined)) return null;
  const total = (some) => some.reduce((sum, [amount]) => sum + amount, 0);
  const value = {
    won: measured.filter(([, won]) => won).length / measured.length,
    amount: total(measured) / measured.length,
    share: total(measured) / total(seats),
    top_share: Math.max(...seats.map(([amount]) => amount)) / total(seats),
  }[kind];
  return Number.isNaN(value) ? null : Number(value.toPrecision(3));
}

// `entered` has the form's fields as they were typed. So does the page's address, which a reload reads again.
function readSheet(entered) {
  const { game, sheet: form } = lesson.games[entered.game];
  const table = wholeNumber(entered.table, "table", tr("The table's number"), 1, MOST_TABLES);
  if (form.rules.length && entered.rules === "") throw new Slip("rules", tr("Choose the rules that this table played by."));
  const round = wholeNumber(entered.round, "round", tr("The round reached"), 1, form.most_rounds);
  const seats = readSeats(entered, form), bell = entered.bell ? round : 0;
  const value = form.outcome ? outcomeOf(form.outcome, seats, bell, entered.outcome) : null;
  const text = `paper-${encodeURIComponent(JSON.stringify(entered))}`;
  // With no first table it belongs to no set, so it is never paired: its dice were its own.
  const experiment = { treatment: Number(entered.rules), firstTable: "", value };
  return { table, game, ...experiment, onPaper: true, round, classChecksum: null, bell, predictions: [], seats, text, entered };
}

// A page cannot write to the class's folder, so the gradebook gets the sheet as a file. score_sheets.py reads it.
function fileLink({ table, seats, entered: { aliases = [], ...form } }) {
  const names = Object.values(lesson.classes), link = make("a", tr("Download its file, for the gradebook"));
  link.download = `lesson-${lesson.lesson}-table-${table}-on-paper.json`;
  link.href = "#";
  link.onclick = () => {
    const about = { format: 1, class_name: names.length === 1 ? names[0] : "", lesson: lesson.lesson, table, saved_at: new Date().toISOString() };
    const players = seats.map((_, at) => aliases[at] ?? "");
    link.href = `data:application/json,${encodeURIComponent(JSON.stringify({ score_sheet: { ...about, players, form } }))}`;
  };
  return link;
}

function storedSheet(entered) {
  try {
    return readSheet(entered());
  } catch {
    return null; // As with a code, an address that was cut short adds nothing.
  }
}

const sheet = document.getElementById("sheet"), sheetField = (name) => document.getElementById(`sheet-${name}`);
const seatRows = [...sheet.querySelectorAll(".seat")];

function arrangeSheet() {
  const form = lesson.games[sheetField("game").value].sheet, { outcome } = form;
  const rules = form.rules.map((name, at) => new Option(name, at));
  sheetField("rules").replaceChildren(new Option(tr("Choose…"), ""), ...rules, new Option(tr("Other rules"), OTHER_RULES));
  sheetField("rules").parentElement.hidden = !rules.length;
  sheetField("asset").textContent = tr("Each seat's {asset} at the end, and who won", form);
  seatRows.forEach((row, at) => (row.hidden = at >= form.most_seats));
  sheetField("outcome").parentElement.hidden = !outcome || MEASURED_FROM_SEATS.includes(outcome.kind);
  const title = `${outcome?.title}${outcome?.is_share ? " (%)" : ""}`;
  sheetField("outcome").previousElementSibling.textContent = tr("{title}, if the table kept count", { title });
}

function showSheet(isOpen) {
  sheet.hidden = !isOpen;
  sheetField("open").setAttribute("aria-expanded", isOpen);
  sheetField(isOpen ? "table" : "open").focus({ preventScroll: true });
}

function addSheet() {
  const rows = seatRows.filter((row) => !row.hidden).map((row) => row.querySelectorAll("input"));
  const entered = Object.fromEntries(["game", "table", "rules", "round", "outcome"].map((name) => [name, sheetField(name).value]));
  entered.bell = sheetField("bell").checked;
  entered.amounts = rows.map(([amount]) => amount.value);
  entered.aliases = rows.map(([, , alias]) => alias.value);
  entered.winners = rows.flatMap(([, won], at) => (won.checked ? [at] : []));
  try {
    const record = readSheet(entered);
    if (refusal(record)) throw new Slip("table", refusal(record));
    const isShown = charts.some((chart) => shows(chart, record));
    takeIn(record, tr("It played on paper."), !isShown && tr("No chart of this lesson can show its rules and result."));
  } catch (error) {
    if (!(error instanceof Slip)) throw error;
    return tell(error.message, true, sheetField(error.field));
  }
  for (const input of sheet.querySelectorAll("input")) input.type === "checkbox" ? (input.checked = false) : (input.value = "");
  arrangeSheet();
  showSheet(false);
}

function shows(chart, record) {
  const about = figureOf(chart).layout.meta?.codes;
  return about && about.kind !== "predictions" && belongs(record, about) && (about.kind !== "experiment" || record.value !== null);
}

sheetField("open").onclick = () => showSheet(sheet.hidden);
sheetField("add").onclick = addSheet;
sheetField("game").onchange = arrangeSheet;
sheet.onkeydown = (event) => {
  if (event.key === "Enter" && event.target.matches("input")) {
    event.preventDefault(); // Or the key would go on to press the button that gets the focus.
    addSheet();
  }
  if (event.key === "Escape") showSheet(false);
};
arrangeSheet();

const handedIn = lesson.sheets.map((form) => storedSheet(() => ({ ...form, isHandedIn: true })));
const inAddress = location.hash.slice(1).split(",").map((text) =>
  text.startsWith("paper-") ? storedSheet(() => JSON.parse(decodeURIComponent(text.slice("paper-".length)))) : readCode(text),
);
for (const record of [...handedIn, ...inAddress]) if (!refusal(record)) typed.set(record.table, record);
if (typed.size) redraw();
