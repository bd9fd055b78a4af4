id: sum
vars: {terms: [2, 3.5], unit: {name: kg}, exact: true}
user_prompt: "Add {{ terms | join(' and ') }} {{ unit.name }}."
extract: {regex: '<answer>(.*?)</answer>'}
artifact_checks:
  - number: 5.5
