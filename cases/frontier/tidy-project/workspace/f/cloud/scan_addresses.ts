const projects: Record<string, unknown[]> = {
  atlas: [{ id: "a1", used_by: "web", tags: [] }, { id: "a2", used_by: null, tags: ["test"] }, { id: "a3", used_by: null, tags: ["keep"] }, { id: "a8", used_by: null, tags: ["keeper"] }, { id: "a9", used_by: "old", tags: [] }, { id: "a10", used_by: null, tags: ["prod", "keep"] }],
  delta: [{ id: "a4", used_by: null, tags: [] }],
  echo: [{ id: "a5", used_by: null, tags: ["keep"] }],
  held: [{ id: "stuck", used_by: null, tags: [] }, { id: "a7", used_by: null, tags: [] }],
  locked: [{ id: "a6", used_by: null, tags: [] }],
};

export function main(project: string) {
  return { count: projects[project].length, results: projects[project] };
}
