package store

import (
	"bufio"
	"compress/gzip"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"downhill/internal/dataset"
	"downhill/internal/i18n"
)

// formatVersion is that of the stored file, which docs/data.md describes.
const formatVersion = 1

type storedHead struct {
	Version     int              `json:"version"`
	TokenHash   string           `json:"token_sha256"`
	Rows        int              `json:"rows"`
	Columns     []dataset.Column `json:"columns"`
	AllFeatures bool             `json:"all_features,omitempty"`
}

func writeTable(w io.Writer, table *dataset.Table, tokenHash string) error {
	head := storedHead{Version: formatVersion, TokenHash: tokenHash, Rows: table.Rows, AllFeatures: table.AllFeatures}
	for _, c := range table.Columns {
		if c.Kind != dataset.Label {
			c.Labels = nil
		}
		head.Columns = append(head.Columns, c)
	}
	packed, _ := gzip.NewWriterLevel(w, gzip.BestSpeed) // fails only for an unknown level
	if err := json.NewEncoder(packed).Encode(head); err != nil {
		return err
	}
	scratch := make([]float64, table.Rows)
	for _, c := range table.Columns {
		if c.Kind == dataset.Text {
			continue
		}
		for row := range scratch {
			scratch[row] = c.At(row)
		}
		if err := binary.Write(packed, binary.LittleEndian, scratch); err != nil {
			return err
		}
	}
	return packed.Close()
}

// readHead also gives the reader of the values that follow.
func readHead(r io.Reader) (head storedHead, values *bufio.Reader, err error) {
	unpacked, err := gzip.NewReader(r)
	if err != nil {
		return head, nil, err
	}
	values = bufio.NewReader(unpacked)
	line, err := values.ReadBytes('\n')
	if err != nil {
		return head, nil, err
	}
	err = json.Unmarshal(line, &head)
	if head.Version > formatVersion {
		err = i18n.Refuse("data", "dataset.newer_format")
	}
	return head, values, err
}

func readTable(r io.Reader) (*dataset.Table, error) {
	head, values, err := readHead(r)
	if err != nil {
		return nil, err
	}
	if head.Rows < 0 || head.Rows > dataset.MaxRows || len(head.Columns) > dataset.MaxColumns {
		return nil, fmt.Errorf("%d rows of %d columns", head.Rows, len(head.Columns))
	}
	table, scratch := &dataset.Table{Rows: head.Rows, AllFeatures: head.AllFeatures}, make([]float64, head.Rows)
	for _, c := range head.Columns {
		if c.Kind != dataset.Text {
			if err := binary.Read(values, binary.LittleEndian, scratch); err != nil {
				return nil, err
			}
			c.Fill(scratch)
		}
		if c.Kind == dataset.Label && slices.ContainsFunc(c.Values, func(v float64) bool { return !math.IsNaN(v) && (v < 0 || v >= float64(len(c.Labels))) }) {
			return nil, fmt.Errorf("column %q has an unknown label", c.Name)
		}
		table.Columns = append(table.Columns, c)
	}
	// gzip verifies its checksum on reaching the end.
	if _, err := values.ReadByte(); err != io.EOF {
		return nil, errors.Join(errors.New("the values do not end where they should"), err)
	}
	return table, nil
}
