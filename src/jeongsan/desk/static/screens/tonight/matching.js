// Finding people by a few letters. Hangul is compared letter by letter, so 한 finds 하늘 while it is still being typed.

const INITIALS = "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ";
const VOWELS = "ㅏㅐㅑㅒㅓㅔㅕㅖㅗㅘㅙㅚㅛㅜㅝㅞㅟㅠㅡㅢㅣ";
const FINALS = ["", ..."ㄱㄲㄳㄴㄵㄶㄷㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅄㅅㅆㅇㅈㅊㅋㅌㅍㅎ"];
// A keyboard joins two letters into each of these.
const JOINED = {
  ㄳ: "ㄱㅅ",
  ㄵ: "ㄴㅈ",
  ㄶ: "ㄴㅎ",
  ㄺ: "ㄹㄱ",
  ㄻ: "ㄹㅁ",
  ㄼ: "ㄹㅂ",
  ㄽ: "ㄹㅅ",
  ㄾ: "ㄹㅌ",
  ㄿ: "ㄹㅍ",
  ㅀ: "ㄹㅎ",
  ㅄ: "ㅂㅅ",
  ㅘ: "ㅗㅏ",
  ㅙ: "ㅗㅐ",
  ㅚ: "ㅗㅣ",
  ㅝ: "ㅜㅓ",
  ㅞ: "ㅜㅔ",
  ㅟ: "ㅜㅣ",
  ㅢ: "ㅡㅣ",
};
const FIRST_SYLLABLE = "가".codePointAt(0);
const SYLLABLE = /[가-힣]/g;
const IGNORED = /[\s@]/g;
const [EXACT, AT_THE_START, INSIDE, NOWHERE] = [0, 1, 2, 3];

/** The people whose `name` or one of whose `others` fits, the likeliest first. Among equals, those due come first. */
export function matching(people, typed) {
  return people
    .map((person) => ({ person, fit: Math.min(...[person.name, ...person.others].map((name) => fitOf(name, typed))) }))
    .filter(({ fit }) => fit !== NOWHERE)
    .sort((a, b) => a.fit - b.fit || b.person.isDue - a.person.isDue)
    .map(({ person }) => person);
}

function fitOf(name, typed) {
  const [wanted, whole] = [letters(typed), letters(name)];
  const forms = [whole, folded(name).replace(SYLLABLE, (syllable) => lettersOf(syllable)[0])];
  if (whole === wanted) return EXACT;
  if (forms.some((form) => form.startsWith(wanted))) return AT_THE_START;
  return forms.some((form) => form.includes(wanted)) ? INSIDE : NOWHERE;
}

function folded(text) {
  return text.normalize("NFC").toLowerCase().replace(IGNORED, "");
}

function letters(text) {
  return [...folded(text).replace(SYLLABLE, lettersOf)].map((letter) => JOINED[letter] ?? letter).join("");
}

function lettersOf(syllable) {
  const number = syllable.codePointAt(0) - FIRST_SYLLABLE;
  const open = Math.floor(number / FINALS.length);
  return INITIALS[Math.floor(open / VOWELS.length)] + VOWELS[open % VOWELS.length] + FINALS[number % FINALS.length];
}
