import { reactive } from 'vue';

/** @type {(keys: string, rows: unknown[][]) => Record<string, any>[]} */
const records = (keys, rows) =>
  rows.map((row) => Object.fromEntries(keys.split(' ').map((key, index) => [key, row[index]])));

export const categories = ['Finance', 'IT', 'Leadership', 'Safety'];
export const companies = ['Alder Foods', 'Brightwell Homes', 'Copperline Rail', 'Dunmore Textiles', 'Eastgate Clinics'];
export const colours = {
  Open: 'success', Full: 'warning', Draft: 'grey', Cancelled: 'error', Paid: 'success', Sent: 'info', Overdue: 'error',
};

export const store = reactive({
  signedIn: false,
  messages: [],
  courses: records('code title category trainer start booked seats fee status', [
    ['S-101', 'First Aid at Work', 'Safety', 'Maren Holt', '2027-03-02', 4, 12, 240, 'Open'],
    ['F-210', 'Payroll Essentials', 'Finance', 'Idris Vane', '2027-03-04', 2, 10, 310, 'Open'],
    ['L-305', 'Leading Remote Teams', 'Leadership', 'Odile Brandt', '2027-03-09', 3, 3, 480, 'Full'],
    ['T-120', 'Spreadsheet Basics', 'IT', 'Tobin Achebe', '2027-03-11', 1, 14, 150, 'Open'],
    ['S-140', 'Fire Warden Duties', 'Safety', 'Maren Holt', '2027-03-16', 0, 16, 125, 'Open'],
    ['T-220', 'Advanced Spreadsheets', 'IT', 'Tobin Achebe', '2027-03-18', 2, 8, 275, 'Open'],
    ['F-260', 'Budget Planning', 'Finance', 'Idris Vane', '2027-03-23', 0, 10, 360, 'Draft'],
    ['L-310', 'Giving Feedback', 'Leadership', 'Odile Brandt', '2027-03-25', 0, 12, 195, 'Open'],
    ['S-175', 'Manual Handling', 'Safety', 'Pavel Renner', '2027-04-06', 0, 20, 95, 'Open'],
    ['T-340', 'Database Reporting', 'IT', 'Suki Lindqvist', '2027-04-08', 0, 8, 520, 'Draft'],
    ['L-350', 'Negotiation Skills', 'Leadership', 'Odile Brandt', '2027-04-13', 0, 9, 640, 'Open'],
    ['S-190', 'Working at Height', 'Safety', 'Pavel Renner', '2027-04-20', 0, 6, 330, 'Cancelled'],
  ]),
  learners: records('name email company member courses', [
    ['Anika Thorne', 'anika@alder.example', 'Alder Foods', true, ['S-101', 'L-305']],
    ['Bram Oakes', 'bram@brightwell.example', 'Brightwell Homes', false, ['S-101', 'T-220']],
    ['Celia Marsh', 'celia@copperline.example', 'Copperline Rail', true, ['F-210', 'L-305']],
    ['Dario Quill', 'dario@alder.example', 'Alder Foods', false, ['S-101']],
    ['Elke Sandoval', 'elke@dunmore.example', 'Dunmore Textiles', true, ['F-210', 'T-120', 'T-220']],
    ['Farid Nolan', 'farid@eastgate.example', 'Eastgate Clinics', false, []],
    ['Greta Marsh', 'greta@brightwell.example', 'Brightwell Homes', false, ['S-101', 'L-305']],
  ]),
  invoices: records('number company due amount status lines', [
    ['INV-2041', 'Alder Foods', '2027-01-15', 960, 'Paid', 'Two first aid places and one leadership place'],
    ['INV-2042', 'Brightwell Homes', '2027-01-22', 515, 'Overdue', 'One first aid place and one IT place'],
    ['INV-2043', 'Copperline Rail', '2027-01-29', 790, 'Overdue', 'Purchase order CR-7718, two places'],
    ['INV-2044', 'Dunmore Textiles', '2027-02-19', 735, 'Sent', 'Purchase order DT-0452, three places'],
    ['INV-2045', 'Brightwell Homes', '2027-02-26', 720, 'Sent', 'One first aid place and one leadership place'],
    ['INV-2046', 'Eastgate Clinics', '2027-03-05', 180, 'Draft', 'Half a day of room hire'],
  ]),
  rooms: records('name floor seats rate features favourite bookings', [
    ['Birch Room', 'Ground floor', 12, 45, ['Projector', 'Step-free'], true, []],
    ['Cedar Hall', 'Ground floor', 60, 120, ['Projector', 'Step-free', 'Hearing loop'], false, []],
    ['Maple Lab', 'First floor', 14, 80, ['Computers', 'Projector'], false, []],
    ['Rowan Studio', 'First floor', 20, 55, ['Hearing loop'], false, []],
    ['Willow Room', 'Second floor', 6, 25, ['Computers'], false, []],
    ['Hazel Annexe', 'Courtyard', 30, 70, ['Step-free'], false, []],
  ]),
  reviews: records('author course stars text', [
    ['Anika Thorne', 'First Aid at Work', 5, 'Plenty of time to practise.'],
    ['Celia Marsh', 'Payroll Essentials', 3, 'Useful, but the afternoon felt rushed.'],
    ['Bram Oakes', 'Advanced Spreadsheets', 2, 'The lab computers were slow.'],
  ]),
  tasks: records('text done', [
    ['Order first aid manuals', true], ['Confirm caterer for March', false],
    ['Renew projector warranty', false], ['Print name badges', false],
  ]),
  settings: {
    centre: 'Larkfield Training', phone: '01632 960418', reminders: true, digest: false,
    texts: false, terms: '30 days', deposit: 20,
  },
});

/** @type {(amount: number) => string} */
export const money = (amount) => `£${amount.toLocaleString('en-GB')}`;
/** @type {(text: string) => number} */
export const announce = (text) => store.messages.push(text);
/** @type {(label: string) => (value: unknown) => true | string} */
export const required = (label) => (value) => Boolean(value) || `${label} is required`;
/** @type {(columns: Record<string, string>) => object[]} */
export const headers = (columns) =>
  Object.entries(columns).map(([key, title]) => ({ key, title, sortable: key !== 'actions' }));
