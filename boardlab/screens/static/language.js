// The language that somebody has chosen with the switch.

const LANGUAGE = "boardlab language";

// A browser that stores nothing still keeps the choice for as long as the page is open.
let chosenLanguage = "";
recallLanguage();

function recallLanguage() {
  try {
    chosenLanguage = localStorage[LANGUAGE] ?? "";
  } catch {}
}

function keepLanguage(code) {
  chosenLanguage = code;
  try {
    localStorage[LANGUAGE] = code;
  } catch {}
}

// Setting `lang` makes the browser lay out all the text again, even if the language is the same.
function markLanguage(element, code) {
  if (element.lang !== code) element.lang = code;
}
