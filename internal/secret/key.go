// Package secret makes and checks what proves who is writing: reply keys and
// passwords.
package secret

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base32"
	"encoding/binary"
	"errors"
	"regexp"
	"strings"

	"pbem.example/judge/internal/record"
)

// Kind is what a mail from the judge was.
type Kind uint8

// The kinds of mail. Keys in people's mailboxes hold these numbers.
const (
	Plain      Kind = iota // a reply holds orders and commands
	Question               // a reply may confirm the held mail Ref, whose digest is Thread
	Press                  // a reply is press to the member Ref
	Invitation             // a reply accepts
	Offer                  // a reply may accept the offers whose digest is Thread
	Request                // a reply answers the request that Ref and Thread name, in no game
	Proposal               // a reply may vote on the proposal whose ID is Thread
	Suggestion             // a reply may accept the suggestion whose digest is Thread
	PressSent              // as Plain, but a reply may be an afterthought to the writer's own press, to its Audience
)

// A Key says whom a mail went to and what it was.
type Key struct {
	Game   string
	Member record.MemberID
	Epoch  int
	Turn   int // the serial of the turn that was open
	// Era is the game's [record.Game.Era] when the key was made.
	Era  int
	Kind Kind
	Ref  int
	// To is the [Ring.Digest] of the address that the mail went to. It is 0 in the
	// keys of format 1.
	To uint32
	// In press: the thread, and how the reader and the writer appear in it.
	Thread       uint32
	Reader, Peer record.Signing
	Audience     record.Audience
	// Receipt is set if the mail was not press, but the receipt for its reader's reply.
	Receipt bool
}

// receiptBit is set in a packed key's Kind.
const receiptBit = 0x80

// A packed key's Turn has the era above the serial, which leaves room for so many Eras.
const (
	turnBits = 20
	Eras     = 1 << (32 - turnBits)
)

// packed is a key on the wire, before the game's name. Its size is fixed, so
// that a key's length says nothing of the writer of grey press.
type packed struct {
	Member, Epoch      uint16
	Turn, Ref, Thread  uint32
	Kind, Reader, Peer uint8
}

// trailer follows the game's name and a zero byte, except in the keys of format 1.
type trailer struct {
	MemberHigh uint16
	To         uint32
}

// packedAudience follows the trailer of a key that has an audience, and the letters
// follow it. The key's length then tells no more than its mail does.
type packedAudience struct {
	Guest        uint32
	GuestSigning record.Signing
	Group        bool
}

// A Ring seals keys into tokens that nobody else can read or make. Nothing is
// stored for a token, so the judge's bookkeeping does not grow with its mail.
type Ring struct {
	aead cipher.AEAD
	code *base32.Encoding
	seed Seed
}

// Seed is the secret of a [Ring].
type Seed [32]byte

// NewRing makes the ring of a seed.
func NewRing(seed Seed) (*Ring, error) {
	block, err := aes.NewCipher(seed[:])
	if err != nil {
		return nil, err
	}
	aead, err := cipher.NewGCMWithRandomNonce(block)
	return &Ring{aead, base32.StdEncoding.WithPadding(base32.NoPadding), seed}, err
}

// Seal returns a token of letters and digits, a different one each time.
func (r *Ring) Seal(k Key) string {
	var plain bytes.Buffer
	if k.Receipt {
		k.Kind |= receiptBit
	}
	err := binary.Write(&plain, binary.BigEndian, packed{
		uint16(k.Member), uint16(k.Epoch), uint32(k.Era<<turnBits | k.Turn), uint32(k.Ref), k.Thread,
		uint8(k.Kind), uint8(k.Reader), uint8(k.Peer),
	})
	plain.WriteString(k.Game + "\x00")
	if err := errors.Join(err, binary.Write(&plain, binary.BigEndian, trailer{uint16(k.Member >> 16), k.To})); err != nil {
		panic(err) // both have a fixed size
	}
	if a := k.Audience; a.Letters != "" {
		if err := binary.Write(&plain, binary.BigEndian, packedAudience{uint32(a.Guest), a.GuestSigning, a.Group}); err != nil {
			panic(err) // it has a fixed size
		}
		plain.WriteString(a.Letters)
	}
	return strings.ToLower(r.code.EncodeToString(r.aead.Seal(nil, nil, plain.Bytes(), nil)))
}

// Open reads a token that this ring sealed, in any letter case.
func (r *Ring) Open(token string) (Key, bool) {
	sealed, err := r.code.DecodeString(strings.ToUpper(token))
	if err != nil {
		return Key{}, false
	}
	plain, err := r.aead.Open(nil, nil, sealed, nil)
	if err != nil {
		return Key{}, false
	}
	var p packed
	n, err := binary.Decode(plain, binary.BigEndian, &p)
	var t trailer
	game, rest, extended := bytes.Cut(plain[n:], []byte{0})
	if extended {
		n, err = binary.Decode(rest, binary.BigEndian, &t)
		rest = rest[n:]
	}
	var a packedAudience
	if err == nil && len(rest) > 0 {
		n, err = binary.Decode(rest, binary.BigEndian, &a)
		rest = rest[n:]
	}
	return Key{
		Game: string(game), Member: record.MemberID(t.MemberHigh)<<16 | record.MemberID(p.Member), To: t.To, Epoch: int(p.Epoch), Turn: int(p.Turn % (1 << turnBits)), Era: int(p.Turn >> turnBits),
		Kind: Kind(p.Kind &^ receiptBit), Receipt: p.Kind&receiptBit != 0, Ref: int(int32(p.Ref)), Thread: p.Thread, Reader: record.Signing(p.Reader), Peer: record.Signing(p.Peer),
		Audience: record.Audience{Letters: string(rest), Guest: record.MemberID(a.Guest), GuestSigning: a.GuestSigning, Group: a.Group},
	}, err == nil
}

// documentLabel keeps a sealed document from passing for a key, and a key for a document.
const documentLabel = "document"

// SealDocument returns a text of letters and digits that nobody else can read or make.
func (r *Ring) SealDocument(document []byte) string {
	return r.code.EncodeToString(r.aead.Seal(nil, nil, document, []byte(documentLabel)))
}

// OpenDocument reads what this ring's SealDocument returned.
func (r *Ring) OpenDocument(text string) (document []byte, ours bool) {
	sealed, err := r.code.DecodeString(text)
	if err == nil {
		document, err = r.aead.Open(nil, nil, sealed, []byte(documentLabel))
	}
	return document, err == nil
}

// Find opens the first of our keys among Message-IDs.
func (r *Ring) Find(ids ...string) (Key, bool) {
	for _, id := range ids {
		local, _, _ := strings.Cut(id, "@")
		if _, token, ok := strings.Cut(local, "."); ok {
			if key, ok := r.Open(token); ok {
				return key, true
			}
		}
	}
	return Key{}, false
}

var tokenShape = regexp.MustCompile(`[A-Za-z2-7]{70,}`)

// Redact takes our keys out of a text, so that no press or answer repeats
// one. Some mail programs name the Message-ID above a quotation, and players
// paste headers to prove what a mail said.
func (r *Ring) Redact(text string) string {
	return tokenShape.ReplaceAllStringFunc(text, func(token string) string {
		if _, ours := r.Open(token); ours {
			return "..."
		}
		return token
	})
}

// Digest makes a number of some texts that nobody without the seed can foresee. It
// is never 0, and fits an int32.
func (r *Ring) Digest(texts ...string) uint32 {
	sum := hmac.New(sha256.New, r.seed[:])
	sum.Write([]byte(strings.Join(texts, "\x00")))
	return max(binary.BigEndian.Uint32(sum.Sum(nil))>>1, 1)
}
