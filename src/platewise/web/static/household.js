// The browser knows the time zone, so nobody needs to be asked for it.
"use strict";

for (const field of document.querySelectorAll("[data-timezone]")) {
  field.value = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";
}
