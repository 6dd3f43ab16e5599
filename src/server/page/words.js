import { ENGLISH } from "./english.js";
import { RUSSIAN } from "./russian.js";

export const LANGUAGE = document.documentElement.lang;
export const SAY = LANGUAGE === "ru" ? RUSSIAN : ENGLISH;
