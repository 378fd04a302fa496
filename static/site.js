// Every page works without this file. It adds upload progress, and says when an automatic save has failed.
"use strict";

const uploads = { queue: Promise.resolve(), waiting: 0 };

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// One request for each file, so that each has its own bar and its own result.
function send(input, file, bar) {
  const body = new FormData();
  for (const name of ["csrfmiddlewaretoken", "token"]) body.set(name, input.form.elements[name].value);
  body.set("tray", "add");
  body.set(input.name, file);
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.upload.onprogress = (progress) => (bar.value = progress.loaded / progress.total);
    request.onloadend = () => resolve(request);
    request.open("POST", location.href);
    request.setRequestHeader("HX-Request", "true");
    request.responseType = "document";
    request.send(body);
  });
}

// A file that has just arrived may hold the other required items too.
function offerAgain(form, response) {
  for (const fresh of response.querySelectorAll("[data-inside]")) {
    const old = form.querySelector(`[data-inside="${fresh.dataset.inside}"]`);
    const was = old?.querySelector("select");
    const now = fresh.querySelector("select");
    if (was && now) now.value = was.value;
    old?.replaceWith(fresh);
  }
}

async function upload(input, file, row, bar) {
  const slot = input.closest("[data-slot]");
  let problem = `“${file.name}” is larger than ${input.dataset.limitInWords}. Split it, and send the parts.`;
  if (file.size <= Number(input.dataset.limit)) {
    const request = await send(input, file, bar);
    const fresh = request.response?.querySelector(`[data-slot="${slot.dataset.slot}"]`);
    if (fresh) {
      slot.querySelector("[data-kept]").replaceWith(fresh.querySelector("[data-kept]"));
      offerAgain(input.form, request.response);
      problem = fresh.querySelector(".problem")?.textContent;
    } else {
      const cause = [401, 403].includes(request.status) ? "you are signed out" : "the connection failed";
      problem = `“${file.name}” was not sent, because ${cause}. Choose it again.`;
      const why = request.response?.querySelector("[data-not-taken]");
      if (why) problem = `“${file.name}” was not sent. ${why.textContent}`;
    }
  }
  row.replaceChildren(problem ? element("p", { className: "problem" }, problem) : `“${file.name}” is saved.`);
  row.classList.toggle("unseen", !problem);
}

document.addEventListener("change", ({ target: input }) => {
  if (!input.matches("[data-slot] [type=file]")) return;
  const slot = input.closest("[data-slot]");
  for (const old of slot.querySelectorAll(".problem")) old.remove();
  slot.classList.remove("wrong");
  for (const file of input.files) {
    const bar = element("progress", { value: 0 });
    const row = element("div", {}, element("label", {}, `Sending “${file.name}”`, bar));
    slot.querySelector("[data-results]").append(row);
    uploads.waiting += 1;
    uploads.queue = uploads.queue.then(() => upload(input, file, row, bar)).finally(() => (uploads.waiting -= 1));
  }
  input.value = "";
});

// A form that is sent while files are on their way waits for them, and stays if one of them fails.
document.addEventListener("submit", (event) => {
  const refused = event.submitter?.name !== "tray" && event.target.querySelector("[data-results] .problem");
  if (!uploads.waiting) {
    if (refused && !confirm(`${refused.textContent}\n\nGo on without it?`)) event.preventDefault();
    return;
  }
  event.preventDefault();
  const form = event.target;
  const failures = () => form.querySelectorAll("[data-results] .problem").length;
  const before = failures();
  uploads.queue.then(() => failures() === before && form.requestSubmit(event.submitter));
});

// Leaving asks first while a file is on its way, or a letter or answer is half written in a form that does not save itself.
let unsent = false;
document.addEventListener("input", ({ target }) => {
  const savesItself = document.querySelector("#saved, [data-kept-on-device]");
  if (target.matches("textarea") && !savesItself) unsent = true;
});
document.addEventListener("submit", ({ submitter }) => (unsent = submitter?.formTarget === "_blank"));
window.addEventListener("beforeunload", (event) => {
  if (uploads.waiting || unsent) event.preventDefault();
});

for (const failure of ["htmx:responseError", "htmx:sendError"]) {
  document.addEventListener(failure, ({ detail }) => {
    if (detail.target?.id !== "saved") return;
    const text = "Not saved. Keep this page open, and press the button at the end of the form: what you typed will be kept.";
    detail.target.replaceChildren(element("span", { className: "problem" }, text));
  });
}

// With no connection, or once the sign-in has lapsed, there is nothing to suggest.
async function parcelsAt(url, typed) {
  if (typed.length < 3) return [];
  const answer = await fetch(`${url}?address=${encodeURIComponent(typed)}`).catch(() => null);
  if (!answer?.ok || answer.redirected) return [];
  return (await answer.json()).parcels;
}

// Typing a site's address offers the county's parcels. Choosing one fills in both boxes.
for (const address of document.querySelectorAll("[data-parcels]")) {
  const list = element("ul", { className: "suggestions" });
  const holder = element("div", { role: "status" }, list);
  address.after(holder);
  document.getElementById(`${address.id}_helptext`)?.prepend("Start typing, and pick your parcel from the list. ");
  const choose = (parcel) => {
    const box = address.form.elements.parcels;
    address.value = parcel.address;
    const numbers = box.value.split(",").map((number) => number.trim()).filter(Boolean);
    box.value = [...new Set([...numbers, parcel.number])].join(", ");
    list.replaceChildren();
    box.focus();
    for (const kind of ["input", "change"]) box.dispatchEvent(new Event(kind, { bubbles: true }));
  };
  let pause;
  address.addEventListener("input", () => {
    clearTimeout(pause);
    pause = setTimeout(async () => {
      const typed = address.value;
      const parcels = await parcelsAt(address.dataset.parcels, typed);
      if (typed !== address.value) return;
      const offer = (parcel) => element("button", { type: "button", className: "link", onclick: () => choose(parcel) }, `${parcel.address}, parcel ${parcel.number}`);
      list.replaceChildren(...parcels.map((parcel) => element("li", {}, offer(parcel))));
    }, 200);
  });
}

// A drawing that the server was too busy to make is asked for again.
async function drawAgain(picture) {
  if (!/^\/(documents|complaints)\//.test(new URL(picture.src).pathname) || picture.dataset.askingAgain) return;
  picture.dataset.askingAgain = "yes";
  for (let tries = 0; tries < 20 && picture.isConnected; tries++) {
    const answer = await fetch(picture.src).catch(() => null);
    if (answer?.ok) return picture.setAttribute("src", picture.getAttribute("src"));
    if (answer?.status !== 503) return;
    await new Promise((resolve) => setTimeout(resolve, 1000 * Number(answer.headers.get("Retry-After") ?? 5)));
  }
}
document.addEventListener("error", ({ target }) => target instanceof HTMLImageElement && drawAgain(target), true);
for (const picture of document.images) if (picture.complete && !picture.naturalWidth) drawAgain(picture);

document.querySelector("[data-take-focus]")?.focus();
