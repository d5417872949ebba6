// Starts JupyterLite behind a cover, runs boardlab in its console, and keeps what Python saves.

const SLOW = 90_000;
const site = new URL("../../", location.href), lite = new URL(`${about.folder}/`, site);
const part = (name) => document.getElementById(`site-${name}`);
let latest = null; // The save that the bar's button downloads.
let stopped = false;

function stage(number, words) {
  if (stopped) return;
  part("progress").value = number;
  part("stage").textContent = words;
}

function stop(words, note, action = "Try again") {
  if (stopped) return;
  stopped = true;
  part("stage").textContent = words;
  part("note").textContent = note;
  part("again").textContent = action;
  part("progress").hidden = true;
  part("again").hidden = part("cover").hidden = false;
  document.getElementById("main")?.setAttribute("inert", "");
}

async function until(find) {
  while (!find()) await new Promise((resolve) => setTimeout(resolve, 30));
  return find();
}

const script = (source) => new Promise((onload, reject) => {
  const onerror = () => reject(new Error(`${source} did not load.`));
  document.head.append(Object.assign(document.createElement("script"), { src: source, onload, onerror }));
});

// Python would wait for ever on a file that a server withholds, or calls by the wrong type.
async function checkServer() {
  const { lockFileURL } = Object.values(about.settings.litePluginSettings)[0].loadPyodideOptions;
  if ((await fetch(new URL(lockFileURL, lite))).status === 404) {
    throw new Error("The site has changed since this page was loaded, or a part of it was not published.");
  }
  const types = { "pyodide.mjs": "javascript", "pyodide.asm.wasm": "application/wasm", "libraries.zip": "" };
  await Promise.all(Object.entries(types).map(async ([name, type]) => {
    const reply = await fetch(new URL(`python/${name}`, lite), { method: "HEAD" });
    if (reply.status === 405 || reply.status === 501) return; // It answers no HEAD, which is its right.
    if (!reply.ok || !(reply.headers.get("Content-Type") ?? "").includes(type)) {
      throw new Error(`The server gave ${reply.ok ? "the wrong type" : `error ${reply.status}`} for ${name}. ` +
        "It must serve .mjs files as text/javascript, .wasm as application/wasm, and .zip.");
    }
  }));
}

async function startKernel() {
  const absolute = (key, value) => (/url$/i.test(key) && value.startsWith("./") ? lite.pathname + value.slice(2) : value);
  document.getElementById("jupyter-config-data").textContent = JSON.stringify(about.settings, absolute);
  await script(new URL("build/repl/bundle.js", lite));
  const app = await until(() => window.jupyterapp);
  await app.started;
  stage(2, "Starting Python in your browser…");
  const panel = await app.commands.execute("console:create", { kernelPreference: { name: "python" } });
  // The console would take every Enter for its own prompt, which is hidden.
  panel.console.node.removeEventListener("keydown", panel.console, true);
  await panel.sessionContext.ready;
  const { kernel } = panel.sessionContext.session;
  await run(kernel, "pass");
  return { panel, kernel };
}

async function run(kernel, code) {
  const { content } = await kernel.requestExecute({ code, store_history: false }).done;
  if (content.status !== "ok") throw new Error(`${content.ename}: ${content.evalue}`);
}

function offer(save) {
  latest = save;
  part("download").hidden = false;
}

function tellIfKept(kept) {
  part("saved").textContent = kept ? "Saved in this browser. Download it before you sign out." : "";
  const warning = kept ? "" : "This browser is not saving your game. Download it before you leave this page.";
  if (part("unsaved").textContent !== warning) part("unsaved").textContent = warning;
  window.onbeforeunload = kept ? null : (event) => event.preventDefault();
}

async function keep(store, save) {
  offer(save);
  try {
    const name = await store.keep(save.name, save.text);
    // A reload keeps the history's state, and a link from the front page does not.
    if (history.state?.save !== name) history.replaceState({ save: name }, "");
    tellIfKept(true);
  } catch {
    tellIfKept(false);
  }
}

// Two tabs on one game would each go their own way, so the older one steps back.
function yieldToNewerTabs() {
  const tabs = new BroadcastChannel(`boardlab ${new URL(".", location.href)}`);
  tabs.postMessage("opened");
  tabs.onmessage = () => {
    stop("This is now open in another tab.", "Your game goes on there.", "Play it here instead");
    window.jupyterapp?.shell.currentWidget?.dispose(); // Or its bots and clocks would play on.
  };
}

async function begin() {
  if (location.protocol === "file:") {
    throw new Error("This page was opened as a file. Put the site's folder on a web server, and open it from there.");
  }
  yieldToNewerTabs();
  const resume = history.state?.save ?? "";
  stage(1, "Opening the box…");
  // The panel takes plotly.js from here if it is given, which spares Python sending it.
  window.boardlabPlotly = script(new URL(about.plotly, site)).then(() => window.Plotly);
  const [{ panel, kernel }] = await Promise.all([startKernel(), checkServer(), window.boardlabPlotly]);
  stage(3.8, "Setting out the pieces…");
  await run(kernel, "from boardlab.classroom.site import visit; visit.listen()");
  const store = await openStore(site.pathname).catch(() => null), saves = store?.saves ?? [];
  if (stopped) return;
  if (!store) tellIfKept(false);
  const resumed = saves.find(({ name }) => name === resume);
  if (resumed) {
    offer(resumed);
    tellIfKept(true);
  }
  const channel = kernel.createComm("boardlab");
  channel.onMsg = ({ content }) => {
    if (!stopped) keep(store, content.data);
  };
  await channel.open({ ...about.purpose, resume, saves }).done;
  await run(kernel, "panel = visit.panel()");
  await panel.console.inject("panel");
  await until(() => document.querySelector(".jp-OutputArea button"));
  if (stopped) return;
  part("cover").hidden = true;
  document.querySelector(".jp-OutputArea :is(.boardlab-default, .boardlab-form input)")?.focus();
}

part("again").onclick = () => location.reload();
part("download").onclick = () => {
  const href = URL.createObjectURL(new Blob([latest.text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: latest.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
};
// The browser's own menu, and not JupyterLab's, whose commands would clear the panel away.
addEventListener("contextmenu", (event) => event.stopPropagation(), true);
setTimeout(() => {
  if (stopped) return;
  part("note").textContent = "This is taking long. On a slow network, wait a little more. Saved games are safe.";
  part("again").hidden = false;
}, SLOW);
begin().catch((error) => stop("The game could not start.", error.message));
