function setOf(words){return new Set(words.trim().split(/\s+/))}function each(names,declare){return[...setOf(names)].map(declare).join(" ")}export{setOf,each};
