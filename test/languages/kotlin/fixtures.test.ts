import { testLanguageFixtures } from "../../support/language-fixtures.js";

testLanguageFixtures("kotlin");
