// An inspection form and its photos are kept on the device until the server says that it has that very visit.
// Any staff page sends those that are waiting. The server knows each by its token, so a second sending does nothing.
"use strict";
{
  const { user, timeZone } = document.currentScript.dataset;
  const KEPT = "inspection-pages";
  const RETRY = 30_000;
  const WAITING = "It is kept on this device, and will be sent when the signal returns. Keep this page open, or open it again later.";
  const NOT_TAKEN = "The report is kept on this device, and will be tried again.";

  const opened = new Promise((resolve, reject) => {
    const request = indexedDB.open("inspections", 1);
    request.onupgradeneeded = () => request.result.createObjectStore("drafts", { keyPath: "key" });
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

  async function drafts(method, value) {
    const transaction = (await opened).transaction("drafts", method.startsWith("get") ? "readonly" : "readwrite");
    const request = transaction.objectStore("drafts")[method](value);
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    });
  }

  function acknowledges(answer, draft) {
    try {
      return JSON.parse(answer).filed === draft.fields.token;
    } catch {
      return false;
    }
  }

  function post(draft, more = {}) {
    const body = new FormData();
    for (const [name, value] of Object.entries({ ...draft.fields, ...more })) body.set(name, value);
    for (const { slot, file } of draft.photos) body.append(slot, file);
    body.set("all_photos", draft.photos.map(({ file }) => file.size).join());
    const headers = { "HX-Request": "true", Accept: "application/json", "X-CSRFToken": document.cookie.match(/csrftoken=([^;]+)/)?.[1] };
    return fetch(draft.path, { method: "POST", body, headers, redirect: "manual" });
  }

  // Gives a link to the report as it would be issued, or else words that say why there is none.
  async function preview(draft) {
    const response = await post(draft, { preview: 1 }).catch(() => null);
    if (!response) return "A preview needs a signal. You can still finish the report.";
    if (response.headers.get("Content-Type") === "application/pdf") {
      const href = URL.createObjectURL(await response.blob());
      return element("a", { href, target: "_blank" }, "Open the preview (PDF). Nothing has been issued.");
    }
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    return page.querySelector("[role=alert]")?.textContent.trim().replace(/\s+/g, " ") ?? "The preview could not be made.";
  }

  // Gives {sent}, or {page} with what the server found wrong, or {why} it must wait.
  async function deliver(draft) {
    let response;
    try {
      response = await post(draft);
    } catch {
      return { why: `There is no signal. ${WAITING}` };
    }
    if (response.status === 401) return { why: "You are signed out. It is kept on this device, and will be sent when you sign in." };
    const answer = await response.text().catch(() => "");
    const isOfType = (type) => response.headers.get("Content-Type")?.startsWith(type);
    if (response.ok && isOfType("application/json") && acknowledges(answer, draft)) {
      await drafts("delete", draft.key).catch(() => {});
      return { sent: true };
    }
    if (response.status === 403 && isOfType("text/plain")) return { why: `${answer} ${NOT_TAKEN}` };
    const page = new DOMParser().parseFromString(answer, "text/html");
    const token = page.querySelector("[data-kept-on-device] [name=token]");
    const problem = page.querySelector("[role=alert]")?.textContent.trim().replace(/\s+/g, " ");
    // Anything but our own form, such as a redirect or a hotel's sign-in page, says nothing about the visit.
    if (!token) return { why: `The server did not say that it has the report${response.status >= 400 ? ` (error ${response.status})` : ""}. ${NOT_TAKEN}` };
    if (!response.ok) return { why: `${problem} ${NOT_TAKEN}` };
    draft.fields.token = token.value;
    delete draft.fields.confirmed; // The page may bring other questions, whose box has another value.
    Object.assign(draft, { finished: false, refused: problem ?? "It needs a correction." });
    await drafts("put", draft).catch(() => {});
    return { page };
  }

  function keepTrying(attempt) {
    window.addEventListener("online", attempt);
    setInterval(attempt, RETRY);
    attempt();
  }

  function villageTime() {
    const now = new Date();
    return { at: now.toLocaleDateString("en-US", { timeZone }), at_time: now.toLocaleTimeString("en-US", { timeZone, timeStyle: "short" }).replace(/\s/, " ") };
  }

  // As the server would show it: beside the box, which is where the inspector is looking.
  function refuse(box, why) {
    const problem = element("p", { className: "problem", id: `${box.id}_unsaid` }, why);
    const described = box.getAttribute("aria-describedby") ?? "";
    const mark = (isWrong) => {
      box.closest(".field").classList.toggle("wrong", isWrong);
      box.setAttribute("aria-invalid", isWrong);
      box.setAttribute("aria-describedby", isWrong ? `${described} ${problem.id}` : described);
    };
    if (document.getElementById(problem.id)) return;
    box.before(problem);
    mark(true);
    const card = box.closest(".finding");
    card.addEventListener("input", function mended({ target }) {
      if (target !== box && target.type !== "radio") return;
      card.removeEventListener("input", mended);
      problem.remove();
      mark(false);
    });
  }

  // A control with an earlier deficiency is not in order until that is marked corrected.
  function markTheRest(form) {
    const unsettled = [...form.querySelectorAll(".finding:not([data-new], :has([value=corrected]:checked))")].map((card) => card.dataset.label);
    const blank = [...form.querySelectorAll("[data-listed]:not(:has(:checked))")];
    const rest = blank.filter((card) => !unsettled.includes(card.dataset.label));
    for (const card of rest) card.querySelector("[value=sound]").checked = true;
    return `${rest.length} marked in order.${rest.length < blank.length ? " What has an open deficiency is left for you." : ""}`;
  }

  function daysAfter(typed, days) {
    const day = new Date(/^\d\d?\/\d\d?\/\d{4}$/.test(typed) && Date.parse(typed) ? typed : villageTime().at);
    day.setDate(day.getDate() + days);
    return day.toLocaleDateString("en-US");
  }

  async function keepForm() {
    let form, busy;
    const find = (selector) => form.querySelector(selector);
    const say = (text) => Object.assign(find("[data-status]"), { textContent: text, hidden: false });
    const key = `${user} ${location.pathname}`;
    // Without this, a phone that is short of space may clear what is kept here.
    navigator.storage?.persist?.().catch(() => {});
    const stored = await drafts("get", key).catch(() => null);
    // A page that came from the device has an old token and an old time, so a new form gets its own.
    const token = [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
    const draft = stored ?? { key, user, path: location.pathname, fields: { token, ...villageTime() }, photos: [] };

    async function save() {
      delete draft.fields.confirmed; // A box that is no longer ticked is not in the form's data.
      for (const [name, value] of new FormData(form)) {
        if (typeof value === "string" && name !== "csrfmiddlewaretoken") draft.fields[name] = value;
      }
      draft.title = form.dataset.keptOnDevice;
      find("[data-discard]").hidden = false;
      return drafts("put", draft).then(
        () => true,
        () => void say("This device cannot keep the form. Do not close this page until the report is issued."),
      );
    }

    async function changed() {
      draft.finished = false;
      if (await save()) say("Kept on this device. It is not sent until you finish.");
    }

    function showPhotos() {
      for (const place of form.querySelectorAll("[data-photos]")) {
        const here = draft.photos.filter(({ slot }) => slot === place.dataset.photos);
        place.replaceChildren(...here.map((photo) => {
          const remove = element("button", { type: "button", className: "link small", ariaLabel: `Remove ${photo.file.name}` }, "Remove");
          remove.onclick = () => {
            draft.photos.splice(draft.photos.indexOf(photo), 1);
            showPhotos();
            changed();
          };
          photo.url = URL.createObjectURL(photo.file);
          return element("span", {}, element("img", { src: photo.url, alt: photo.file.name }), remove);
        }));
      }
    }

    async function attempt() {
      if (busy || !draft.finished) return;
      busy = form.inert = true;
      say("Sending…");
      const { sent, page, why } = await deliver(draft);
      if (sent) return location.assign(form.dataset.back);
      busy = form.inert = false;
      if (why) return say(why);
      document.querySelector("main").replaceWith(page.querySelector("main"));
      adopt();
      document.querySelector("[data-take-focus]")?.focus();
    }

    function adopt() {
      form = document.querySelector("[data-kept-on-device]");
      for (const [name, value] of Object.entries(draft.fields)) if (form.elements[name]) form.elements[name].value = value;
      for (const listed of form.querySelectorAll("[data-on-server]")) listed.remove();
      find("[data-discard]").hidden = !draft.title;
      showPhotos();
      for (const shortcut of form.querySelectorAll("[data-scripted]")) shortcut.hidden = false;
      form.onclick = ({ target }) => {
        if (target.matches("[data-rest]")) {
          target.nextElementSibling.textContent = markTheRest(form);
          target.scrollIntoView({ block: "center" });
          changed();
        } else if (target.matches("[data-days]")) {
          const box = target.closest(".if-deficient").querySelector("input");
          box.value = daysAfter(form.elements.at.value.trim(), Number(target.dataset.days));
          box.dispatchEvent(new Event("input", { bubbles: true }));
        }
      };
      form.oninput = ({ target }) => target.type === "file" || changed();
      form.onchange = async ({ target }) => {
        if (target.type !== "file") return;
        const chosen = [...target.files];
        if (draft.photos.length + chosen.length > form.dataset.mostPhotos) return say(`A report can have ${form.dataset.mostPhotos} photos.`);
        // A copy of the bytes: the camera's own file may be gone when the form is next opened.
        for (const one of chosen) draft.photos.push({ slot: target.name, file: new File([await one.arrayBuffer()], one.name, { type: one.type }) });
        target.value = "";
        showPhotos();
        changed();
      };
      form.onsubmit = async (event) => {
        event.preventDefault();
        if (event.submitter?.name === "preview") {
          await save();
          say("Making the preview…");
          return find("[data-status]").replaceChildren(await preview(draft));
        }
        // Caught here too, because with no signal the server cannot say so until the inspector has left the site.
        const unsaid = [...form.querySelectorAll(".finding[data-new]:has([value=deficient]:checked) :is(textarea, [type=text])")].filter((box) => !box.value.trim());
        if (unsaid.length) {
          for (const box of unsaid) refuse(box, box.matches("textarea") ? "Say what must be done." : "Give a date by which to correct it.");
          unsaid[0].focus();
          return unsaid[0].scrollIntoView({ block: "center" });
        }
        Object.assign(draft, { finished: true, refused: false });
        await save();
        attempt();
      };
      find("[data-discard]").onclick = async () => {
        if (!confirm("Discard what you have entered, and its photos?")) return;
        await drafts("delete", key);
        location.reload();
      };
    }

    adopt();
    if (stored) {
      const note = element("p", { className: `notice ${draft.refused ? "error" : "info"}`, role: "status" }, `This is the form that you began on ${draft.fields.at}, as this device kept it. ${draft.refused || ""}`);
      form.before(note);
    }
    keepTrying(attempt);
  }

  // On any page: send what is finished, and point to what is not.
  function mindOthers() {
    const board = element("div", { role: "status" });
    const sent = [];
    let busy;
    document.querySelector("header").append(board);
    const notice = (tone, ...words) => element("div", { className: "width" }, element("p", { className: `notice ${tone} waiting-report` }, ...words));
    keepTrying(async () => {
      if (busy) return;
      busy = true;
      const lines = [];
      for (const draft of await drafts("getAll").catch(() => [])) {
        if (draft.user !== user || draft.path === location.pathname) continue;
        const result = draft.finished ? await deliver(draft) : {};
        const state = result.why ?? (draft.refused ? "It was not sent, because it needs a correction." : "It is not finished.");
        if (result.sent) sent.push(notice("success", `The report for ${draft.title} has been sent.`));
        else lines.push(notice("warning", element("a", { href: draft.path }, `Inspection of ${draft.title}`), `. ${state}`));
      }
      board.replaceChildren(...sent, ...lines);
      busy = false;
    });
  }

  async function keepPages(worker, status) {
    if (!navigator.serviceWorker) {
      if (status) status.textContent = "Here, a form can be opened only with a signal, because this site is not on HTTPS. What you enter is still kept.";
      return;
    }
    await navigator.serviceWorker.register(worker);
    await navigator.serviceWorker.ready;
    const cache = await caches.open(KEPT);
    const addresses = (page, selector) => [...page.querySelectorAll(selector)].map((one) => one.getAttribute("href") ?? one.getAttribute("src"));
    const keep = async (address) => {
      let response = await fetch(address);
      for (let tries = 0; response.status === 503 && tries < 5; tries++) {
        await new Promise((resolve) => setTimeout(resolve, 5000)); // The server is busy drawing for others.
        response = await fetch(address);
      }
      if (!response.ok || response.redirected) return null;
      await cache.put(address, response.clone());
      return response;
    };
    for (const address of addresses(document, "link[rel=stylesheet], script[src], .brand img")) await keep(address);
    const pictures = new Set();
    const pages = new Set([location.pathname, ...addresses(document, "[data-keep-page]")]);
    for (const address of pages) {
      const page = new DOMParser().parseFromString((await (await keep(address))?.text()) ?? "", "text/html");
      for (const picture of addresses(page, "[data-keep-picture]")) pictures.add(picture);
    }
    for (const picture of pictures) if (!(await cache.match(picture))) await keep(picture);
    if (status) status.textContent = "These forms and their plans are on this device, and will open with no signal.";
  }

  const form = document.querySelector("[data-kept-on-device]");
  const list = document.querySelector("[data-pages-kept]");
  if (form) keepForm();
  if (form || list) keepPages(form?.dataset.worker ?? list.dataset.pagesKept, list).catch(() => {});
  mindOthers();

  // The kept pages hold staff notes. Unsent forms stay, for their own writer alone.
  document.querySelector("[data-sign-out]").addEventListener("submit", () => window.caches?.delete(KEPT));
}
