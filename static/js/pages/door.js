// A link to a history has its code after a #, which no server sees. This takes it past the password.

document.querySelector("form").action += location.hash;
