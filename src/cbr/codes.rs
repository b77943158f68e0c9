/// A small number for each row, which takes a byte for as long as all fit in one.
#[derive(Clone, Debug)]
pub(super) enum Codes {
    Narrow(Vec<u8>),
    Wide(Vec<u32>),
}

impl Default for Codes {
    fn default() -> Self {
        Codes::Narrow(Vec::new())
    }
}

impl Codes {
    #[inline]
    pub fn get(&self, row: usize) -> usize {
        match self {
            Codes::Narrow(codes) => codes[row].into(),
            Codes::Wide(codes) => codes[row] as usize,
        }
    }

    pub fn set(&mut self, row: usize, code: usize) {
        match (&mut *self, u8::try_from(code)) {
            (Codes::Narrow(codes), Ok(code)) => codes[row] = code,
            (Codes::Wide(codes), _) => codes[row] = code as u32,
            (Codes::Narrow(codes), Err(_)) => {
                *self = Codes::Wide(codes.iter().map(|&code| code.into()).collect());
                self.set(row, code);
            }
        }
    }

    /// A bit for each row whose code is wanted.
    pub fn mask(&self, wanted: &[bool]) -> Vec<u64> {
        fn words<T: Copy + Into<u32>>(codes: &[T], wanted: &[bool]) -> Vec<u64> {
            let bit = |(place, &code): (usize, &T)| u64::from(wanted[code.into() as usize]) << place;
            codes.chunks(64).map(|codes| codes.iter().enumerate().map(bit).sum()).collect()
        }
        match self {
            Codes::Narrow(codes) if !wanted.contains(&true) => vec![0; codes.len().div_ceil(64)],
            Codes::Narrow(codes) => words(codes, wanted),
            Codes::Wide(codes) => words(codes, wanted),
        }
    }

    /// New rows have the code 0.
    pub fn open(&mut self, places: &[usize]) {
        match self {
            Codes::Narrow(codes) => spread(codes, places),
            Codes::Wide(codes) => spread(codes, places),
        }
    }

    pub fn close(&mut self, places: &[usize]) {
        match self {
            Codes::Narrow(codes) => squeeze(codes, places),
            Codes::Wide(codes) => squeeze(codes, places),
        }
    }
}

/// Opens a blank item at each of these ascending places.
pub(super) fn spread<T: Default>(items: &mut Vec<T>, places: &[usize]) {
    let mut end = items.len() + places.len();
    items.resize_with(end, T::default);
    for (before, &place) in places.iter().enumerate().rev() {
        let blanks = before + 1;
        // A rotation moves the items in bulk, but is slow to pass many blanks along.
        if blanks < 16 {
            items[place - before..end].rotate_right(blanks);
        } else {
            (place + 1..end).rev().for_each(|to| items.swap(to - blanks, to));
        }
        end = place;
    }
}

pub(super) fn squeeze<T>(items: &mut Vec<T>, places: &[usize]) {
    if let [place] = places {
        return drop(items.remove(*place));
    }
    let (mut doomed, mut row) = (places.iter().peekable(), 0..);
    items.retain(|_| {
        let row = row.next();
        doomed.next_if(|&&place| Some(place) == row).is_none()
    });
}
