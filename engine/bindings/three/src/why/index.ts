export type { Answer, Cause, Question } from "./question.js";
export { watch } from "./watch.js";
export { why } from "./why.js";
