import type { Framework } from "../../routing.js";
import { express } from "./express.js";
import { nestjs } from "./nestjs.js";

export const FRAMEWORKS: readonly Framework[] = [express, nestjs];
