package toolchain

// WindmillChat holds Windmill's compiled frontend, and the two libraries that its chat needs. The versions of those are
// Windmill's own at 1.788.0. Another zod would word the tools' definitions and errors differently.
var WindmillChat = Register(Tool{
	Name: "windmill-components", Version: "1.655.2", Purpose: "the frontend surfaces", Bare: true,
	NPM: []Package{
		{"windmill-components", "1.655.2", "sha512-cgVTGo+J3iyUE+Ifz1An47saYKtPLKgkNNGDYJeQvxxSRJBpS/SroZvLFE3BoQfFzQTIcYajAMjXn8A7Uw0ABQ=="},
		{"zod", "4.1.12", "sha512-JInaHOamG8pt5+Ey8kGmdcAcg3OL9reK8ltczgHTAwNhMys/6ThXHityHxVV2p3fkw/c+MAvBHFVYHFZDmjMCQ=="},
		{"@leeoniya/ufuzzy", "1.0.19", "sha512-0pikDeYt0IHEUPza5RTCDXc/17S1pTrYnReEMp8Aa6k1ovzw5QdZLwicW8TjljwEZRb6oYag0xmALohrcq/yOQ=="},
	},
})
