// This runs from the top of the page, so that it is there even if the rest of the file is not.
addEventListener("DOMContentLoaded", () => {
  if (document.getElementById("end")) return;
  const notice = Object.assign(document.createElement("p"), { id: "notice", role: "alert" });
  notice.textContent = "This file was cut short. Download or copy it again, or write it anew with millistep view.";
  document.body.replaceChildren(notice);
});
