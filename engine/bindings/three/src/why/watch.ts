// Explains each click as it happens, for a console, which has no event and may know none of the page's names.
import { cover } from "./cover.js";
import { drawAt, listenToPage, type Page } from "./page.js";
import type { Answer, Question } from "./question.js";
import type { Cast } from "./replay.js";
import { findingText, why } from "./why.js";

/** The calls that one listener or one frame makes with one raycaster. React Three Fiber makes one per object. */
interface Attempt {
  cast: Cast;
  /** The type of the event whose listener made it, if one did. */
  during: string | undefined;
  isOpen: boolean;
  answer: Answer;
}

interface Click {
  down: PointerEvent;
  event: PointerEvent;
  isUp: boolean;
  attempts: Attempt[];
  progress: keyof typeof unseenTexts;
}

const clickEvents = /^((pointer|mouse)(down|up)|touch(start|end)|(dbl|aux)?click|contextmenu)$/;
/** A pointer that moves further than this many pixels is dragged. */
const dragLength = 5;
const mostAttempts = 6;

const nextFrame = () => new Promise(requestAnimationFrame);

function logAnswer({ cause, text }: Answer) {
  console.log("%s", `raypick why: ${cause}\n${text}`);
}

/** What has been found of the page. Each step needs the one before it, so it may take a click of its own. */
const progressOf = (page: Page) =>
  page.knowsRaycaster ? "raycaster" : page.draws.length > 0 ? "scene" : "nothing";

const pickerNote = " raypick's Picker needs no raycast: if you pick with that, ask picker.explain(event).";

const unseenTexts = {
  nothing:
    "The page has drawn no frame since why began to watch, so why has not found its scene. Move the view or resize the window, and click again, or use watch({ raycaster, camera, renderer }).",
  scene: `why saw no raycast of any object. Either this click does not reach your picking code, or its objects are empty, not an array, or all on other layers than the raycaster's. To tell which, use watch({ raycaster }).${pickerNote}`,
  raycaster: `No raycast ran for this click. If one should have, check which element and which event its listener is on, and whether something calls stopPropagation.${pickerNote}`,
};

function start() {
  const watcher = { given: {} as Partial<Question>, report: logAnswer };
  let click: Click | undefined;
  let latest: Cast | undefined;
  let isReplaying = false;

  function ask(cast: Cast, event: PointerEvent): Answer {
    const { renderer, scene, camera, viewport } = drawAt(page.draws, event, cast) ?? {};
    isReplaying = true;
    try {
      return why({ renderer, scene, camera, viewport, ...watcher.given, ...cast, event });
    } catch (error) {
      // This runs inside the page's own raycast, which must go on.
      return { cause: "unknown", text: `why failed: ${error}` };
    } finally {
      isReplaying = false;
    }
  }

  function onCast(cast: Cast) {
    const { raycaster, objects } = cast;
    if (isReplaying || (watcher.given.raycaster ?? raycaster) !== raycaster) return;
    const during = window.event?.type.match(clickEvents)?.[0];
    // A hover's raycast may serve a later click, and one click's does not serve another. A ray that is not from a
    // camera is more likely for collisions than for the cursor.
    if (!during && (raycaster.camera || !latest?.raycaster.camera)) latest = cast;
    if (!click) return;
    const { attempts, event, isUp } = click;
    const open = attempts.find((attempt) => attempt.isOpen && attempt.cast.raycaster === raycaster);
    if (open) {
      open.cast = { ...cast, objects: [open.cast.objects, objects].flat() };
      return;
    }
    const isRepeat = attempts.some((attempt) => attempt.during || attempt.cast.raycaster === raycaster);
    if ((!during && (!isUp || isRepeat)) || attempts.length >= mostAttempts) return;
    // The listener may go on to change the scene, so a single call is explained at once.
    const attempt = { cast, during, isOpen: true, answer: ask(cast, event) };
    attempts.push(attempt);
    queueMicrotask(() => {
      attempt.isOpen = false;
      if (attempt.cast !== cast) attempt.answer = ask(attempt.cast, event);
    });
  }

  function answersTo(ended: Click): Answer[] {
    const { attempts, event } = ended;
    const preferred = (all: Attempt[], test: (attempt: Attempt) => unknown) =>
      all.some(test) ? all.filter(test) : all;
    const chosen = preferred(
      preferred(attempts, ({ during }) => during),
      ({ cast }) => cast.raycaster.camera,
    );
    if (chosen.length > 0) return [...new Map(chosen.map(({ answer }) => [answer.text, answer])).values()];
    const progress = progressOf(page);
    if (progress !== ended.progress)
      return [{ cause: "unknown", text: `why has now found your ${progress}. Click again.` }];
    const renderer = watcher.given.renderer ?? drawAt(page.draws, event, latest)?.renderer;
    if (!renderer && page.draws.length > 0) return [];
    const covering = renderer && cover(renderer, event, event);
    if (covering)
      return [{ cause: "covered", text: `why saw no raycast for this click. ${findingText(covering)}` }];
    if (!latest) return [{ cause: "unknown", text: unseenTexts[progress] }];
    const { cause, text } = ask(latest, event);
    return [
      { cause, text: `No raycast ran for this click, so this is about the latest one before it.\n${text}` },
    ];
  }

  function onDown(event: PointerEvent) {
    click = { down: event, event, isUp: false, attempts: [], progress: progressOf(page) };
  }

  async function onUp(event: PointerEvent) {
    const ended = click;
    if (!ended) return;
    Object.assign(ended, { event, isUp: true });
    // The click event is still to come, and so is the raycast of a program that picks in its render loop.
    await nextFrame();
    await nextFrame();
    if (click === ended) click = undefined;
    const isDrag =
      Math.hypot(event.clientX - ended.down.clientX, event.clientY - ended.down.clientY) > dragLength;
    if (!isDrag && !stopper.signal.aborted) for (const answer of answersTo(ended)) watcher.report(answer);
  }

  const page = listenToPage(onCast);
  const stopper = new AbortController();
  const options = { capture: true, signal: stopper.signal };
  window.addEventListener("pointerdown", onDown, options);
  window.addEventListener("pointerup", onUp, options);
  console.log("raypick why: click on what should be picked.");

  function stop() {
    if (stopper.signal.aborted) return;
    stopper.abort();
    page.stop();
    running = undefined;
  }
  return { watcher, page, stop };
}

/** There is one at most, so that the line may stand in a handler that runs many times. */
let running: ReturnType<typeof start> | undefined;

/**
 * Explains each later click in the console, or to `report`, until the function that it returns is called.
 * It finds the page's renderer, scene, camera and raycasts by itself. What is `given` takes their place, but
 * `objects` and `recursive` are always those of the page's own call.
 */
export function watch(
  given: Omit<Partial<Question>, "objects" | "recursive" | "event"> = {},
  report: (answer: Answer) => void = logAnswer,
): () => void {
  if (typeof window === "undefined") throw new Error("watch needs a page to click on. Call why() instead.");
  running ??= start();
  Object.assign(running.watcher, { given, report });
  running.page.learn(given);
  return running.stop;
}
