// The page is written in one language, and has a template for each of the others.

const bodies = { [document.body.dataset.language]: document.body.firstElementChild };
for (const { dataset, content } of document.querySelectorAll("template")) bodies[dataset.language] = content.firstElementChild;

function showIn(code) {
  document.body.firstElementChild.replaceWith(bodies[code]);
  document.documentElement.lang = asTag(code);
}

const begin = () => showIn(startingLanguage(about.codes, about.language));
begin();
// The Back button may bring this page back as it was left, after a switch on another.
addEventListener("pageshow", ({ persisted }) => persisted && (recallLanguage(), begin()));

document.body.onclick = ({ target }) => {
  const code = target.closest(".switch")?.value;
  if (!code) return;
  keepLanguage(code);
  showIn(code);
  document.querySelector(".switch").focus();
};
