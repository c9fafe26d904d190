//! Variable-length integers and length-prefixed strings, which all parts are made of.

/// Appends to a part's body.
pub trait Write {
    /// Seven bits a byte, lowest first; the top bit says that more follow.
    fn number(&mut self, value: u32);
    fn count(&mut self, value: usize);
    fn bytes(&mut self, bytes: &[u8]);
    fn text(&mut self, text: &str);
    fn texts(&mut self, texts: &[impl AsRef<str>]);
    fn numbers(&mut self, values: &[u32]);
    /// `text` as the number of bytes that it shares with `base`, and the rest.
    fn text_after(&mut self, base: &str, text: &str);
}

impl Write for Vec<u8> {
    fn number(&mut self, mut value: u32) {
        while value >= 0x80 {
            self.push(value as u8 | 0x80);
            value >>= 7;
        }
        self.push(value as u8);
    }

    fn count(&mut self, value: usize) {
        self.number(u32::try_from(value).expect("nothing in an index is 4 GiB long"));
    }

    fn bytes(&mut self, bytes: &[u8]) {
        self.count(bytes.len());
        self.extend_from_slice(bytes);
    }

    fn text(&mut self, text: &str) {
        self.bytes(text.as_bytes());
    }

    fn texts(&mut self, texts: &[impl AsRef<str>]) {
        self.count(texts.len());
        texts.iter().for_each(|text| self.text(text.as_ref()));
    }

    fn numbers(&mut self, values: &[u32]) {
        self.count(values.len());
        values.iter().for_each(|&value| self.number(value));
    }

    fn text_after(&mut self, base: &str, text: &str) {
        let shared = shared_prefix(base, text);
        self.push(shared as u8);
        self.text(&text[shared..]);
    }
}

/// The bytes of the whole characters with which both texts begin, as far as one byte can count.
pub fn shared_prefix(one: &str, other: &str) -> usize {
    let shared = one.bytes().zip(other.bytes()).take(255).take_while(|(a, b)| a == b).count();
    other.floor_char_boundary(shared)
}

/// Reads what [`Write`] wrote.
#[derive(Clone, Copy)]
pub struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    #[inline(always)]
    pub fn byte(&mut self) -> Option<u8> {
        let (&first, rest) = self.0.split_first()?;
        self.0 = rest;
        Some(first)
    }

    pub fn number(&mut self) -> Option<u32> {
        let mut value = 0;
        for shift in [0, 7, 14, 21, 28] {
            let byte = self.byte()?;
            value |= u32::from(byte & 0x7F) << shift;
            if byte < 0x80 {
                return Some(value);
            }
        }
        None
    }

    pub fn count(&mut self) -> Option<usize> {
        self.number().map(|value| value as usize)
    }

    pub fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        let (taken, rest) = self.0.split_at_checked(length)?;
        self.0 = rest;
        Some(taken)
    }

    pub fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.take(N)?.try_into().ok()
    }

    pub fn bytes(&mut self) -> Option<&'a [u8]> {
        let length = self.count()?;
        self.take(length)
    }

    pub fn text(&mut self) -> Option<&'a str> {
        str::from_utf8(self.bytes()?).ok()
    }

    pub fn string(&mut self) -> Option<String> {
        self.text().map(str::to_string)
    }

    /// A count, and that many items. Every item takes a byte or more, so a false count runs out of input.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let mut items = Vec::new();
        for _ in 0..self.number()? {
            items.push(item(self)?);
        }
        Some(items)
    }

    pub fn texts(&mut self) -> Option<Vec<String>> {
        self.list(Self::string)
    }

    pub fn numbers(&mut self) -> Option<Vec<u32>> {
        self.list(Self::number)
    }

    pub fn text_after(&mut self, base: &str) -> Option<String> {
        let shared = base.get(..usize::from(self.byte()?))?;
        Some([shared, self.text()?].concat())
    }
}

/// FNV-1a, continued from `hash`. Any change of one byte changes the result.
pub fn hash(hash: u32, bytes: &[u8]) -> u32 {
    bytes.iter().fold(hash, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

/// The value with which a fresh [`hash`] starts.
pub const HASH_START: u32 = 0x811C_9DC5;

/// Appends a number's decimal digits, without the formatting machinery that the WebAssembly module does without.
#[inline(never)]
pub fn push_number(text: &mut String, number: u32) {
    if number >= 10 {
        push_number(text, number / 10);
    }
    text.push(char::from(b'0' + (number % 10) as u8));
}
