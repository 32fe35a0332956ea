// The hooks for the page's own world. They see what an input causes, and hold writes back.
import "./questions";
import "./storage";
import "./sideEffects";
import "./filePicker";
