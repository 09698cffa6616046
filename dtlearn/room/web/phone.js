/** A student's phone. It asks the server for news, and keeps sending an answer until it arrives. */

/** @import { News, Question } from "./server.js" */

import { html } from "../../export/player/dom.js";
import { fitTables, paperFor } from "./paper.js";
import { call, Failure, inOrder, pause } from "./server.js";

const code = `${location.pathname.split("/").at(-1)}`.toUpperCase();
const [main, trouble, name] = ["main", "#trouble", "#code"].map(
  (selector) => /** @type {HTMLElement} */ (document.querySelector(selector)),
);
const inTurn = inOrder();

let seen = "";
let wait = 1;
let hasEnded = false;
/** @type {ReturnType<typeof paperFor> | null} */
let paper = null;
/** @type {{vote: number, answer: string} | null} */
let unsent = null;

/**
 * @param {string} title
 * @param {string} text
 */
function announce(title, text) {
  main.replaceChildren(html("div", { class: "alone" }, html("h1", {}, title), html("p", {}, text)));
}

/** @param {Question} question */
function show(question) {
  if (paper?.number !== question.number) {
    paper = paperFor(question, (answer) => {
      unsent = { vote: question.number, answer };
      inTurn(exchange);
    });
    main.replaceChildren(paper.element);
    fitTables(paper.element);
    scrollTo(0, 0);
  }
  paper.update(question, unsent?.vote === question.number ? unsent.answer : null);
}

async function send() {
  const sending = unsent;
  if (!sending) return;
  try {
    await call(`/${code}/answer`, { body: sending });
    paper?.refuse("");
  } catch (failure) {
    if (!(failure instanceof Failure && failure.kind === "refused")) throw failure;
    paper?.refuse(failure.message);
  }
  if (unsent === sending) unsent = null;
  seen = "";
}

async function exchange() {
  try {
    await send();
    /** @type {News} */
    const news = await call(`/${code}/news?${new URLSearchParams({ seen })}`);
    if (news.vote) show(news.vote);
    else if (!seen) announce("You are in", "The first question will appear here.");
    ({ stamp: seen, wait } = news);
    trouble.textContent = "";
  } catch (failure) {
    if (!(failure instanceof Failure)) throw failure;
    hasEnded = failure.kind === "ended";
    trouble.textContent = hasEnded ? "" : failure.message;
    if (hasEnded) announce(failure.message, "If the screen shows another address, use that.");
  }
}

name.textContent = `Room ${code}`;
while (!hasEnded) {
  if (!document.hidden || unsent) await inTurn(exchange);
  await pause(wait);
}
