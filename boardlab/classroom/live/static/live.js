// Joins the screen to the class's host. Nothing here needs https, a WebSocket or a cookie.

const RETRY = 1000;
const LONGEST_REPLY = { poll: 30_000, press: 8_000 };
const BETWEEN_PARTS = "</g>";

// The page that asks for the class code passes on the language that was chosen there.
const asked = new URLSearchParams(location.search).get("language");
if (/^\w+$/.test(asked ?? "")) {
  keepLanguage(asked);
  history.replaceState(history.state, "", location.pathname);
}

const device = ownToken();
const presses = []; // Each is sent again until the host acknowledges it.
let regions = {}, isOffline = false, polling, version = null;

// The token is this browser's claim to its seats. A second tab finds the same one.
function ownToken() {
  const key = `boardlab ${location.pathname.toLowerCase()}`;
  const made = [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  try {
    return (localStorage[key] ??= made);
  } catch {
    // A browser that stores nothing still keeps a page's history across a reload.
    history.replaceState({ token: history.state?.token ?? made }, "");
    return history.state.token;
  }
}

const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

// The reply, or null if the message should be sent again.
async function post(kind, message, request = new AbortController()) {
  const timer = setTimeout(() => request.abort(), LONGEST_REPLY[kind]);
  try {
    const headers = { "X-Boardlab-Device": device, "X-Boardlab-Language": chosenLanguage };
    const reply = await fetch(kind, { method: "POST", headers, body: JSON.stringify(message), signal: request.signal });
    if (reply.ok) return await reply.json();
    if (reply.status <= 500 && reply.status !== 429) return { refusal: await reply.text() };
  } catch {
    if (request.signal.reason === "woken") return null;
  } finally {
    clearTimeout(timer);
  }
  isOffline = true;
  screen.tell(regions.cue?.silent ?? "…");
  await sleep(RETRY);
  return null;
}

async function sendPresses() {
  while (presses.length) {
    const reply = await post("press", presses[0]);
    if (!reply) continue;
    presses.shift();
    screen.acknowledge(reply.refusal);
    if (reply.download) download(reply.download, Uint8Array.from(atob(reply.content), (letter) => letter.charCodeAt(0)));
  }
}

async function followTheHost() {
  let has = {};
  while (true) {
    // After any trouble the host is asked to answer at once, so that the warning can go.
    const update = await post("poll", { version: isOffline ? null : version, has }, (polling = new AbortController()));
    if (update?.refusal) {
      screen.tell(update.refusal);
      await sleep(5 * RETRY);
    } else if (update) {
      ({ version, has } = update);
      regions = { ...regions, ...update.regions, board: wholeBoard(update.regions.board) };
      isOffline = false;
      screen.show(regions);
      markLanguage(document.documentElement, document.querySelector(".boardlab").lang);
      turnTheSlides();
    }
  }
}

// A board may come as a list of parts, where a number stands for that part of the board before.
function wholeBoard(sent = regions.board) {
  if (!Array.isArray(sent)) return sent;
  const before = regions.board.split(BETWEEN_PARTS);
  return sent.map((part) => (typeof part === "number" ? before[part] : part)).join(BETWEEN_PARTS);
}

// The slides follow the console, and tell the host when a clicker turns them.
function turnTheSlides() {
  const frame = document.querySelector("iframe");
  if (!frame) return;
  const turned = (slide) => queue({ do: "section", value: slide });
  // While a turn is on its way to the host, the host's slide is the one before.
  const follow = () => frame.contentWindow.followTheClass?.({ ...regions.cue, slide: presses.length ? undefined : regions.cue.slide }, turned);
  frame.onload = follow;
  follow();
}

function queue(message) {
  if (message.do === "language") {
    version = null; // The next poll names the new language, and is answered at once.
    return polling.abort("woken");
  }
  if (message.do === "typed" && presses.length > 1 && presses.at(-1).do === "typed") presses.pop();
  if (presses.push(message) === 1) sendPresses();
}

const screen = mount(document.querySelector("main"), {
  countsTime: true,
  isSeat: document.body.dataset.role === "student",
  send: queue,
  loadPlotly: () => new Promise((onload) => document.head.append(Object.assign(document.createElement("script"), { src: "plotly.js", onload }))),
});

// A phone that wakes may hold a request that died while it slept.
for (const event of ["visibilitychange", "online"]) addEventListener(event, () => document.hidden || polling.abort("woken"), true);
followTheHost();
