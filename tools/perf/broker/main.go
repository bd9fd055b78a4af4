// Command broker is a standalone NATS server, of the version that ai-evals embeds, on a free loopback port. It stores to
// its working folder and prints its URL.
package main

import (
	"fmt"
	"log"
	"time"

	"github.com/nats-io/nats-server/v2/server" //nolint:depguard // This is the server, not a client.
)

func main() {
	broker, err := server.NewServer(&server.Options{Host: "127.0.0.1", Port: server.RANDOM_PORT, JetStream: true, StoreDir: ".", NoLog: true})
	if err != nil {
		log.Fatal(err)
	}
	broker.Start()
	if !broker.ReadyForConnections(time.Minute) {
		log.Fatal("the server did not start")
	}
	fmt.Println(broker.ClientURL())
	broker.WaitForShutdown()
}
