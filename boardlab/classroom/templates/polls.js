// Polls and ballots. Their totals are typed into the page, or come from a live class's devices.

const polls = [...document.querySelectorAll("[data-poll]")].map((part) => ({ ...JSON.parse(part.dataset.poll), part }));
const make = (name, textContent = "", className = "") => Object.assign(document.createElement(name), { textContent, className });
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

// Reads "5 ABC, BCA" as analysis/voting.py does. Each ballot is [ranking, voters].
function readBallots(text, letters) {
  const entries = text.split(/[,;\n]/).map((entry) => entry.trim()).filter(Boolean);
  return entries.map((entry) => {
    const [, count, rest] = entry.match(/^(\d{0,6})(.*)$/s);
    if (count && /^[.)](?!\d)/.test(rest)) throw new Error(tr("“{entry}” looks like a line of a numbered list, but a number in front counts voters.", { entry }));
    let order = rest.toUpperCase().replace(/[\s>.:×-]/g, "");
    if (count && order.length > letters.length) order = order.replace(/^X/, "");
    if ([...order].sort().join("") !== letters) throw new Error(tr("“{entry}” needs each of {letters} once. Put commas between ballots.", { entry, letters: [...letters].join(", ") }));
    return [order, Number(count || 1)];
  });
}

// The winners under the five rules of analysis/voting.py. No tie is broken: all who could win by it are winners.
function countBallots(ballots, letters) {
  const everybody = [...letters];
  const votes = (standing) => standing.map((letter) => sum(ballots.map(([order, voters]) => ([...order].find((it) => standing.includes(it)) === letter ? voters : 0))));
  const best = (standing, scores) => standing.filter((_, at) => scores[at] === Math.max(...scores));
  const plurality = (standing) => best(standing, votes(standing));
  const isDecided = (scores) => scores.length <= 2 || 2 * Math.max(...scores) > sum(scores);
  const pairs = everybody.flatMap((one, at) => everybody.slice(at + 1).map((other) => [one, other]));
  const first = votes(everybody), topTwo = [...first].sort((a, b) => b - a).slice(0, 2).sort().join();
  const finals = pairs.filter((pair) => pair.map((letter) => first[everybody.indexOf(letter)]).sort().join() === topTwo);
  function instantRunoff(standing) {
    const scores = votes(standing);
    if (isDecided(scores)) return best(standing, scores);
    return best(standing, scores.map((score) => -score)).flatMap((last) => instantRunoff(standing.filter((it) => it !== last)));
  }
  const points = everybody.map((letter) => sum(ballots.map(([order, voters]) => voters * (letters.length - 1 - order.indexOf(letter)))));
  const winners = {
    [tr("Most first choices")]: plurality(everybody),
    [tr("Runoff of the top two")]: isDecided(first) ? plurality(everybody) : finals.flatMap(plurality),
    [tr("Instant runoff")]: instantRunoff(everybody),
    [tr("Points for each place")]: best(everybody, points),
    [tr("Beats all, one on one")]: everybody.filter((letter) => pairs.every((pair) => !pair.includes(letter) || plurality(pair).join() === letter)),
  };
  return Object.entries(winners).map(([rule, found]) => [rule, everybody.filter((letter) => found.includes(letter))]);
}

function row(...cells) {
  const made = make("p", "", "tally");
  made.append(...cells);
  return made;
}

// `given` is a count for each option, or for ballots their text.
function showPoll(poll, given) {
  const totals = document.querySelector(`[data-totals="${poll.number}"]`), voted = poll.part.querySelector(".voted");
  let counts = given, rows;
  try {
    if (poll.ranked) {
      const ballots = readBallots(given, poll.letters);
      counts = ballots.map(([, voters]) => voters);
      const either = (one, other) => tr("{one} or {other}", { one, other });
      const named = (letters) => (letters.length ? letters.map((letter) => poll.options[poll.letters.indexOf(letter)]).reduce(either) : tr("Nobody"));
      rows = countBallots(ballots, poll.letters).map(([rule, letters]) => row(make("span", rule), make("b", named(letters))));
    } else {
      rows = poll.options.map((option, at) => {
        const bar = make("b", counts[at], "bar");
        bar.style.setProperty("--share", counts[at] / Math.max(1, ...counts));
        return row(make("span", option), bar);
      });
    }
    voted.textContent = sum(counts) ? plural("{count} voted", "{count} voted", sum(counts)) : "";
  } catch (error) {
    [counts, voted.textContent] = [[], error.message];
  }
  totals?.replaceChildren(make("p", poll.question, "asks"), ...(sum(counts) ? rows : [make("p", tr("No votes are in."))]));
  poll.counts = counts;
  document.querySelectorAll("[data-budget]").forEach(showBudget);

  const tried = document.querySelector(`[data-tried="${poll.number}"]`);
  if (!tried || tried.dataset.counts === (tried.dataset.counts = counts.join())) return;
  const leaders = [...tried.querySelectorAll("button")].filter((_, at) => counts[at] === Math.max(...counts));
  tryRule(tried, leaders.length === 1 ? leaders[0] : null);
}

// The middle vote decides each line, since no majority wants more than it does, or less.
function middleVote(counts, changes) {
  const votes = changes.flatMap((_, at) => Array(counts[at] ?? 0).fill(at)).sort((a, b) => changes[a] - changes[b]);
  const middle = [votes[Math.ceil(votes.length / 2) - 1], votes[Math.floor(votes.length / 2)]];
  return middle.sort((a, b) => Math.abs(changes[a]) - Math.abs(changes[b]))[0];
}

function showBudget(part) {
  const { name, deficit, lines } = JSON.parse(part.dataset.budget);
  const billions = (amount) => tr("${amount} billion", { amount: Math.abs(amount) });
  let ours = deficit;
  const decided = lines.map(({ number, changes }) => {
    const poll = polls.find((it) => it.number === number), chosen = middleVote(poll.counts ?? [], changes);
    ours += changes[chosen] ?? 0;
    return row(make("span", poll.line), make("span", poll.options[chosen] ?? tr("No votes, so no change")));
  });
  const ends = [[ours < 0 ? tr("Our surplus") : tr("Our deficit"), ours], [name, deficit]].map(([label, amount]) => {
    const bar = make("b", billions(amount), "bar");
    bar.style.setProperty("--share", (0.5 * Math.abs(amount)) / Math.max(1, Math.abs(ours), Math.abs(deficit)));
    return row(make("strong", label), bar);
  });
  part.replaceChildren(...decided, make("hr"), ...ends);
}

function tryRule(tried, chosen) {
  tried.querySelector(".asks").textContent = chosen?.dataset.said ?? tr("No one rule has won. Choose one to try.");
  for (const button of tried.querySelectorAll("button")) {
    button.setAttribute("aria-pressed", button === chosen);
    button.onclick = () => tryRule(tried, button);
  }
}

for (const poll of polls) {
  const fields = [...poll.part.querySelectorAll("input, textarea")], kept = history.state?.[`poll ${poll.number}`];
  const follow = () => showPoll(poll, poll.ranked ? fields[0].value : fields.map((field) => Math.max(0, parseInt(field.value) || 0)));
  if (kept) fields.forEach((field, at) => (field.value = kept[at]));
  poll.part.oninput = () => (remember({ [`poll ${poll.number}`]: fields.map((field) => field.value) }), follow());
  follow();
}
