// A page must choose its language before Python has started, or with no Python at all.

const asTag = (code) => code.replace("_", "-");

// The student's own choice, or else the site's, or else the browser's. The first code is English.
function startingLanguage(codes, ofSite) {
  const wanted = [chosenLanguage, ofSite ?? "", ...navigator.languages].map((code) => asTag(code).toLowerCase());
  const tags = wanted.flatMap((tag) => [tag, tag.split("-")[0]]);
  return tags.map((tag) => codes.find((code) => asTag(code).toLowerCase() === tag)).find(Boolean) ?? codes[0];
}
