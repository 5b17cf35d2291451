var NOTHING={kind:"group",items:[]},ESCAPED={n:`
`,r:`
`,t:"	","\n":" "};function unescaped(text){return text.replace(/\\([\s\S])/g,(_,character)=>ESCAPED[character]??character)}function memberOutline(owner,member){return owner.kind==="name"?{kind:"name",name:`${owner.name}.${member}`}:owner}export{NOTHING,unescaped,memberOutline};
