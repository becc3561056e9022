// The table for spectators, the projector and the referee: it only draws.
import { begin } from "./board.js";
import "./copy.js";

begin();
