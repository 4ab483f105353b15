//! Reads the terminal's keys and mouse as a live game's input.

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

use super::cells::Hotspots;
use crate::play::{Action, Input, Key, Phase, Pointer};
use crate::sim::Button;

/// `is_reading` says that the wheel scrolls a page, and not through the menu.
pub fn input_of(event: Event, hotspots: &Hotspots, is_reading: bool) -> Option<Input> {
    match event {
        Event::Key(key) if key.kind == KeyEventKind::Release => {
            key_of(KeyEvent { modifiers: KeyModifiers::NONE, ..key }).map(Input::Release)
        }
        Event::Key(key) => key_of(key).map(Input::Press),
        Event::Mouse(mouse) => mouse_input(mouse, hotspots, is_reading),
        Event::FocusLost => Some(Input::Blur),
        _ => None,
    }
}

fn key_of(key: KeyEvent) -> Option<Key> {
    // Windows reports AltGr, which types braces on many keyboards, as Control with Alt.
    let is_chord = key.modifiers.contains(KeyModifiers::CONTROL) != key.modifiers.contains(KeyModifiers::ALT);
    Some(match key.code {
        KeyCode::Char(c) if is_chord => Key::Chord(c),
        KeyCode::Char(c) => Key::Char(c),
        KeyCode::F(1) => Key::Char('?'),
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Enter => Key::Enter,
        KeyCode::Tab => Key::Tab,
        KeyCode::BackTab => Key::BackTab,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        KeyCode::Esc => Key::Escape,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        _ => return None,
    })
}

fn mouse_input(mouse: MouseEvent, hotspots: &Hotspots, is_reading: bool) -> Option<Input> {
    let (column, row) = (i32::from(mouse.column), i32::from(mouse.row));
    let phase = match mouse.kind {
        MouseEventKind::Down(MouseButton::Left) => Phase::Press(Button::Left),
        MouseEventKind::Down(MouseButton::Right) => Phase::Press(Button::Right),
        MouseEventKind::Down(MouseButton::Middle) => Phase::Press(Button::Middle),
        MouseEventKind::Moved => Phase::Move,
        MouseEventKind::Drag(_) => Phase::Drag,
        MouseEventKind::ScrollUp if is_reading => return Some(Input::Press(Key::Up)),
        MouseEventKind::ScrollDown if is_reading => return Some(Input::Press(Key::Down)),
        MouseEventKind::ScrollUp => return Some(Input::Act(Action::Cycle(-1))),
        MouseEventKind::ScrollDown => return Some(Input::Act(Action::Cycle(1))),
        _ => return None,
    };
    match (hotspots.menu_item(column, row), phase) {
        (Some(index), Phase::Press(_)) => Some(Input::Act(Action::Choose(index))),
        _ => Some(Input::Pointer(Pointer {
            phase,
            point: hotspots.point(column, row)?,
            scrolls: hotspots.scrolls(),
        })),
    }
}
