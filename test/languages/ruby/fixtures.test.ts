import { testLanguageFixtures } from "../../support/language-fixtures.js";

testLanguageFixtures("ruby");
