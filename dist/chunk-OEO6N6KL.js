function ruleIdOf({check,rule}){return`${check}/${rule}`}export{ruleIdOf};
