// As boardlab/language.py, with the LANGUAGE that reports/scripts.py makes for this page.
// For a message to be found, it is in double quotes, and its call is not inside another one or a `template`.

function localNumber(value, places = 0) {
  const english = value.toLocaleString("en", { minimumFractionDigits: places, maximumFractionDigits: places });
  return english.replace(/[,.]/g, (sign) => LANGUAGE.separators[sign]);
}

function filled(message, values) {
  const written = (value) => (typeof value === "number" ? localNumber(value) : value);
  return message.replace(/\{(\w+)\}/g, (blank, name) => (name in values ? written(values[name]) : blank));
}

const tr = (message, values = {}) => filled(LANGUAGE.messages[message] ?? message, values);

const plural = (one, several, count, values = {}) => {
  const forms = LANGUAGE.plurals[one], kind = new Intl.PluralRules(document.documentElement.lang).select(count);
  return filled(forms?.[kind] ?? forms?.other ?? (count === 1 ? one : several), { count, ...values });
};

const seriesOf = (items) => (items.length < 2 ? items.join("") : tr("{first} and {last}", { first: items.slice(0, -1).join(", "), last: items.at(-1) }));
