//! Whether a program will start on Gradescope's image: Ubuntu 22.04 on x86-64.
//!
//! It reads what the loader would: the machine, the loader's path, the libraries, and the glibc
//! versions that are asked for.

const NEWEST_GLIBC: u32 = 35;
const LOADER: &str = "/lib64/ld-linux-x86-64.so.2";
const LIBRARIES: [&str; 8] = [
    "libc.so.6",
    "libm.so.6",
    "libgcc_s.so.1",
    "libdl.so.2",
    "libpthread.so.0",
    "librt.so.1",
    "libutil.so.1",
    "ld-linux-x86-64.so.2",
];

const EM_X86_64: usize = 62;
const PT_LOAD: usize = 1;
const PT_DYNAMIC: usize = 2;
const PT_INTERP: usize = 3;
const DT_NEEDED: usize = 1;
const DT_STRTAB: usize = 5;
const DT_VERNEED: usize = 0x6fff_fffe;
const VER_FLG_WEAK: usize = 2;

struct Elf<'a>(&'a [u8]);

#[derive(Default)]
struct Needs<'a> {
    loader: Option<&'a str>,
    libraries: Vec<&'a str>,
    versions: Vec<&'a str>,
}

/// Why it will not start there, if it will not.
pub fn misfit(program: &[u8]) -> Option<String> {
    let elf = Elf(program);
    if !program.starts_with(b"\x7fELF") {
        return Some("it is not a Linux program".to_string());
    }
    if program.get(4..6) != Some(&[2, 1]) || elf.number(18, 2) != Some(EM_X86_64) {
        return Some("it is not built for x86-64".to_string());
    }
    let Some(needs) = elf.needs() else { return Some("it is damaged".to_string()) };
    let is_too_new = |version: &&str| {
        let minor = || version.strip_prefix("GLIBC_2.")?.split('.').next()?.parse::<u32>().ok();
        version.starts_with("GLIBC_") && minor().is_none_or(|minor| minor > NEWEST_GLIBC)
    };
    let missing = (needs.loader.filter(|loader| *loader != LOADER))
        .or_else(|| needs.libraries.into_iter().find(|library| !LIBRARIES.contains(library)))
        .or_else(|| needs.versions.into_iter().find(is_too_new));
    missing.map(|what| format!("it needs {what}, which Ubuntu 22.04 does not have"))
}

impl<'a> Elf<'a> {
    fn number(&self, at: usize, size: usize) -> Option<usize> {
        let bytes = self.0.get(at..)?.get(..size)?;
        usize::try_from(bytes.iter().rev().fold(0u64, |number, &byte| number << 8 | u64::from(byte))).ok()
    }

    fn text(&self, at: usize) -> Option<&'a str> {
        std::ffi::CStr::from_bytes_until_nul(self.0.get(at..)?).ok()?.to_str().ok()
    }

    /// The type, place in the file, address and size of each segment.
    fn segments(&self) -> Option<Vec<[usize; 4]>> {
        let (start, size) = (self.number(32, 8).filter(|&start| start < self.0.len())?, self.number(54, 2)?);
        let read = |at| {
            Some([
                self.number(at, 4)?,
                self.number(at + 8, 8)?,
                self.number(at + 16, 8)?,
                self.number(at + 32, 8)?,
            ])
        };
        let is_whole = |[_, place, _, size]: &[usize; 4]| place.saturating_add(*size) <= self.0.len();
        (0..self.number(56, 2)?).map(|index| read(start + index * size).filter(is_whole)).collect()
    }

    fn needs(&self) -> Option<Needs<'a>> {
        let segments = self.segments()?;
        let of_type = |wanted: usize| segments.iter().filter(move |segment| segment[0] == wanted);
        let place_of = |address: usize| {
            of_type(PT_LOAD).find_map(|[_, place, start, size]| {
                address.checked_sub(*start).filter(|offset| offset < size).map(|offset| place + offset)
            })
        };
        let Some(loader) = of_type(PT_INTERP).next() else { return Some(Needs::default()) };
        let [_, start, _, size] = *of_type(PT_DYNAMIC).next()?;
        let pair = |at| self.number(at, 8).zip(self.number(at + 8, 8)).filter(|(tag, _)| *tag != 0);
        let tags: Vec<(usize, usize)> = (start..start + size).step_by(16).map_while(pair).collect();
        let values =
            |wanted: usize| tags.iter().filter(move |(tag, _)| *tag == wanted).map(|(_, value)| *value);
        let strings = place_of(values(DT_STRTAB).next()?)?;
        let name = |offset: usize| self.text(strings.checked_add(offset)?);
        // Both lists link each record to the next by an offset at byte 12.
        let chain = |first| {
            std::iter::successors(first, |&at: &usize| {
                Some(at + self.number(at + 12, 4).filter(|&next| next > 0)?)
            })
        };
        let mut versions = Vec::new();
        for library in chain(values(DT_VERNEED).next().and_then(place_of)) {
            for version in chain(Some(library + self.number(library + 8, 4)?)) {
                if self.number(version + 4, 2)? & VER_FLG_WEAK == 0 {
                    versions.push(name(self.number(version + 8, 4)?)?);
                }
            }
        }
        let libraries = values(DT_NEEDED).map(name).collect::<Option<_>>()?;
        Some(Needs { loader: Some(self.text(loader[1])?), libraries, versions })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The least that a program has: a loader, and one version of one library.
    fn program(loader: &str, library: &str, version: &str) -> Vec<u8> {
        let mut bytes = vec![0; 700];
        let mut put = |at: usize, part: &[u8]| bytes[at..at + part.len()].copy_from_slice(part);
        put(0, b"\x7fELF\x02\x01");
        for (at, text) in [(500, loader), (601, library), (650, version)] {
            put(at, text.as_bytes());
        }
        let header = [(18, EM_X86_64), (32, 64), (54, 56), (56, 3)];
        let segments = [
            (64, PT_LOAD),
            (96, 700),
            (120, PT_INTERP),
            (128, 500),
            (176, PT_DYNAMIC),
            (184, 300),
            (208, 64),
        ];
        let tags = [(300, DT_STRTAB), (308, 600), (316, DT_NEEDED), (324, 1), (332, DT_VERNEED), (340, 400)];
        for (at, number) in header.into_iter().chain(segments).chain(tags).chain([(408, 16), (424, 50)]) {
            put(at, &(number as u32).to_le_bytes());
        }
        bytes
    }

    #[test]
    fn only_what_the_image_has_fits() {
        let good = program(LOADER, "libc.so.6", "GLIBC_2.35");
        assert_eq!(misfit(&good), None);
        let for_arm = [&good[..18], &[183], &good[19..]].concat();
        for (bytes, why) in [
            (program(LOADER, "libc.so.6", "GLIBC_2.36"), "GLIBC_2.36"),
            (program(LOADER, "libc.so.6", "GLIBC_ABI_DT_RELR"), "GLIBC_ABI_DT_RELR"),
            (program(LOADER, "libssl.so.3", "GLIBC_2.2.5"), "libssl"),
            (program("/lib/ld-musl-x86_64.so.1", "libc.so.6", ""), "musl"),
            (for_arm, "x86-64"),
            (b"MZ".to_vec(), "not a Linux program"),
        ] {
            assert!(misfit(&bytes).is_some_and(|found| found.contains(why)), "{why}");
        }
        assert!((0..good.len()).all(|length| misfit(&good[..length]).is_some()));
    }
}
