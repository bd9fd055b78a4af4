package toolchain

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha512"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"aievals/internal/run/filetree"
)

// unpackNPM leaves out every dependency, which no client's install can do. Only npm downloads a single package.
func unpackNPM(ctx context.Context, tool Tool, dir string) error {
	for _, p := range tool.NPM {
		name, err := output(ctx, dir, "npm", "pack", p.Name+"@"+p.Version, "--pack-destination", dir,
			"--json=false", "--ignore-scripts", "--loglevel=error", "--no-update-notifier")
		if err != nil {
			return err
		}
		file := filepath.Join(dir, filepath.Base(name))
		archive, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		sum := sha512.Sum512(archive)
		if p.Integrity != "" && p.Integrity != "sha512-"+base64.StdEncoding.EncodeToString(sum[:]) {
			return fmt.Errorf("the registry's %s@%s does not have the pinned hash %s", p.Name, p.Version, p.Integrity)
		}
		files, err := untar(archive)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if err := errors.Join(files.Write(filepath.Join(dir, "node_modules", p.Name)), os.Remove(file)); err != nil {
			return err
		}
	}
	return nil
}

// untar reads an npm package, whose files all lie in one folder.
func untar(archive []byte) (filetree.Tree, error) {
	plain, err := gzip.NewReader(bytes.NewReader(archive))
	if err != nil {
		return nil, err
	}
	files, entries := filetree.Tree{}, tar.NewReader(plain)
	for {
		header, err := entries.Next()
		if errors.Is(err, io.EOF) {
			return files, nil
		}
		if err != nil {
			return nil, err
		}
		if _, name, _ := strings.Cut(header.Name, "/"); header.Typeflag == tar.TypeReg {
			if files[name], err = io.ReadAll(entries); err != nil {
				return nil, err
			}
		}
	}
}
