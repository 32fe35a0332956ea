// The sweep's scripts, for an isolated world that the page cannot alter.
import "./tree.js";
import "./settle.js";
import "./freeze.js";
import "./overflow.js";
import "./inspect.js";
